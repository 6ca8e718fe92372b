/** A league's pages: the live board, the table that follows from it, and the invitation link. */

import { LiveBoard } from "../boards/board.js";
import { offerLink } from "../lib/copy-link.js";
import { find } from "../lib/dom.js";

let latestRequest = 0;

/** Takes the parts that follow from the board from a new copy of this page. */
async function refresh() {
  const request = ++latestRequest;
  const text = await fetch(location.href)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (text === null || request !== latestRequest) return;
  const copy = new DOMParser().parseFromString(text, "text/html");
  for (const part of document.querySelectorAll("[data-fresh]")) {
    const fresh = find(copy, `[data-fresh="${part.getAttribute("data-fresh")}"]`);
    if (fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
}

/** @param {HTMLElement} board */
function follow(board) {
  new LiveBoard(board, refresh);
  const connection = find(board, "[data-connection]");
  // The viewer was removed, or the league deleted. The server's page says so.
  new MutationObserver(() => {
    if (connection.dataset.connection === "refused") location.reload();
  }).observe(connection, { attributeFilter: ["data-connection"] });
}

const board = document.querySelector("[data-board]");
if (board instanceof HTMLElement) follow(board);
offerLink(document);
