/** What every scrolling page does (templates/page.html): it says when it is waiting, or offline. */

import { find } from "../lib/dom.js";

const notice = find(document, "[data-offline]");

/** A device with no network still reaches a site that it runs itself, so the site is asked. */
async function checkLine() {
  const reply = navigator.onLine || fetch(import.meta.url, { method: "HEAD", cache: "no-store" });
  const reached = await Promise.resolve(reply).catch(() => false);
  notice.hidden = Boolean(reached) || navigator.onLine;
}

addEventListener("offline", checkLine);
addEventListener("online", checkLine);

// Dealing to a difficulty takes the solver a moment.
addEventListener("submit", ({ submitter, target, defaultPrevented }) => {
  const leaves = target instanceof HTMLFormElement && target.method === "post";
  if (leaves && !defaultPrevented) submitter?.classList.add("busy");
});
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll(".busy")) button.classList.remove("busy");
  checkLine();
});
