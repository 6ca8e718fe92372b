// Recognises the end of a game, when no card is hidden and no choice matters.
import { FACE_DOWN } from "./cards.js";
import { apply, legalMoves, progress, statusOf } from "./moves.js";

/** @import { Position, RuleSet } from "./types.js" */

/** @param {Position} position */
export function hiddenCount({ piles, reserve }) {
  return [...piles.flat(), ...reserve].filter((card) => card === FACE_DOWN).length;
}

/**
 * The moves that win by only putting cards in place and collecting runs. There are none if a card
 * is hidden, or if taking the moves from the left or from the right would not win.
 * @param {RuleSet} rules
 * @param {Position} position
 */
export function tidyingLine(rules, position) {
  if (hiddenCount(position) || !tidy(rules, position, -1).length) return [];
  return tidy(rules, position, 0);
}

/**
 * @param {RuleSet} rules
 * @param {Position} start
 * @param {0 | -1} end Which end of the list of useful moves to take.
 * @returns {string[]} The winning moves, or none.
 */
function tidy(rules, start, end) {
  const line = [];
  for (let position = start; statusOf(rules, position) !== "won"; ) {
    const [from, inPlace] = [position, progress(rules, position)];
    const move = legalMoves(rules, from)
      .filter((each) => each.endsWith("F") || progress(rules, apply(rules, from, each)) > inPlace)
      .at(end);
    if (!move) return [];
    line.push(move);
    position = apply(rules, from, move);
  }
  return line;
}
