import { share } from "../lib/share.js";

// The button is replaced whenever the standings change.
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-standings]");
  if (!(button instanceof HTMLElement)) return;
  share(document, button.dataset.standings ?? "", button.dataset.url ?? "");
});
