import { find } from "../lib/dom.js";
import { LiveGame } from "../net/live-game.js";
import { dealt, faceUp } from "../rules/hidden.js";

/**
 * A puzzle has no unknown card, so one that lies face down is shown, shaded.
 * @param {import("../game/page.js").GamePage} page
 */
export function showHiddenCards(page) {
  const deal = JSON.parse(find(document, "#deal").textContent ?? "");
  page.reveal = (rules, position) => faceUp(rules, position, deal);
  if (page.live instanceof LiveGame) page.live.known = (rules) => dealt(rules, deal).seen;
}
