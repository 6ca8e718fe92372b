import { find } from "../../lib/dom.js";
import { faceUp } from "../../rules/hidden.js";

/**
 * A puzzle has no unknown card, so one that lies face down is shown, shaded.
 * @param {import("../game/page.js").GamePage} page
 */
export function showHiddenCards(page) {
  const deal = JSON.parse(find(document, "#deal").textContent ?? "");
  page.reveal = (position) => faceUp(position, deal);
}
