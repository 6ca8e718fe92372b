/** A league's pages: the live board, the standings and the invitation link. */

import { LiveBoard } from "../boards/board.js";
import { offerLink } from "../lib/copy-link.js";
import { find, setText } from "../lib/dom.js";
import { refreshParts } from "../lib/fresh.js";

/** @param {HTMLElement} board */
function follow(board) {
  new LiveBoard(board, refreshParts);
  const connection = find(board, "[data-connection]");
  // The viewer was removed or the league was deleted. Reload to get the server's explanation.
  new MutationObserver(() => {
    if (connection.dataset.connection === "refused") location.reload();
  }).observe(connection, { attributeFilter: ["data-connection"] });
}

const board = document.querySelector("[data-board]");
if (board instanceof HTMLElement) follow(board);
offerLink(document);

for (const button of document.querySelectorAll("[data-remove]")) {
  button.addEventListener("click", () => {
    /** @type {HTMLDialogElement} */
    const question = find(document, "[data-removal]");
    setText(find(question, "bdi"), button.getAttribute("data-name") ?? "");
    find(question, "form").setAttribute("action", button.getAttribute("data-remove") ?? "");
    question.showModal();
  });
}
