import { DECK } from "./cards.js";

/**
 * @typedef {object} Shape
 * @property {number} pileCount
 * @property {number} pileSize How many cards each pile is dealt.
 * @property {number} reserveSize Or the stock's.
 * @property {boolean} hasStock The reserve lies face down, and is dealt onto the first piles.
 */

/**
 * The table that a rule set is played on. The server leaves out a field that has its default.
 * @param {import("./types.js").RuleSet} rules
 * @returns {Shape}
 */
export function shapeOf({ face_down, pile_size: pileSize = 5, has_stock: hasStock = false }) {
  const pileCount = face_down.length;
  return { pileCount, pileSize, reserveSize: DECK.length - pileCount * pileSize, hasStock };
}
