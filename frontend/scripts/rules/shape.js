import { DECK } from "./cards.js";

/**
 * @typedef {object} Shape
 * @property {number} pileCount
 * @property {number} pileSize How many cards each pile is dealt.
 * @property {number} reserveSize The size of the reserve or the stock.
 * @property {boolean} hasStock The reserve lies face down, and is dealt onto the first piles.
 */

/**
 * The table's dimensions for a rule set. A game stored in the browser may lack the last two fields.
 * @param {import("./types.js").RuleSet} rules
 * @returns {Shape}
 */
export function shapeOf({ face_down, pile_size: pileSize = 5, has_stock: hasStock = false }) {
  const pileCount = face_down.length;
  return { pileCount, pileSize, reserveSize: DECK.length - pileCount * pileSize, hasStock };
}
