import { sharedLink } from "../lib/shared-link.js";

/**
 * Copies the puzzle's link. Where the browser won't, the link is followed, to be copied from there.
 * @param {import("../game/page.js").GamePage} page
 */
export function offerLink(page) {
  const link = page.stage.querySelector("[data-link]");
  if (!(link instanceof HTMLAnchorElement) || !navigator.clipboard) return;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    navigator.clipboard.writeText(sharedLink(link)).then(
      () => page.notice.say("The puzzle’s link is copied."),
      () => location.assign(link.href),
    );
  });
}
