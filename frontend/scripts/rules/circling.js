// Detects when only back-and-forth moves are left, using only the cards that the player sees.
import { FACE_DOWN } from "./cards.js";
import { apply, legalMoves, progress, statusOf } from "./moves.js";

/** @import { Position, RuleSet } from "./types.js" */

const MAX_POSITIONS = 1000;

/**
 * A key that is equal for positions that differ only in the order of piles or foundations.
 * @param {Position} position
 */
function keyOf({ piles, reserve, foundations }) {
  return [piles, [reserve], foundations].map((all) => all.map(String).sort().join("/")).join("|");
}

/**
 * True only if there are moves, and every position that they can reach leads back to this one
 * with no card turned on the way. False also when there are too many positions to tell.
 * It yields after each position, so that the caller can spread the work out.
 * @param {RuleSet} rules
 * @param {Position} start
 * @returns {Generator<void, boolean>}
 */
export function* onlyCircles(rules, start, limit = MAX_POSITIONS) {
  /** @param {Position} position */
  const turnsCard = ({ piles }) => piles.some((pile) => pile.at(-1) === FACE_DOWN);
  if (statusOf(rules, start) !== "playing" || turnsCard(start)) return false;
  const inPlace = progress(rules, start);
  const found = new Map([[keyOf(start), { position: start, from: /** @type {string[]} */ ([]) }]]);
  for (const [key, { position }] of found) {
    for (const move of legalMoves(rules, position)) {
      const next = apply(rules, position, move);
      // Progress is irreversible, so this check ends nearly every search at its first position.
      if (turnsCard(next) || progress(rules, next) > inPlace) return false;
      const nextKey = keyOf(next);
      const known = found.get(nextKey);
      if (known) known.from.push(key);
      else found.set(nextKey, { position: next, from: [key] });
    }
    if (found.size > limit) return false;
    yield;
  }
  const leadBack = new Set([keyOf(start)]);
  for (const key of leadBack) for (const from of found.get(key)?.from ?? []) leadBack.add(from);
  return leadBack.size === found.size;
}
