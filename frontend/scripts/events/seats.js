/** What this browser remembers of the player's seats in events, so that any page can call them. */

import { keysFrom, read, write } from "../lib/stored.js";
import { currentPlayer, isCurrent } from "../net/player.js";
import { AWAITED } from "./awaited.js";

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {number} round The latest round that needs no call.
 * @property {number} seenAt When the player last had the event on the screen.
 */

export const awaitedEvents = () => keysFrom(AWAITED).map((key) => key.slice(AWAITED.length));

/** @param {string} id */
export const forgetSeat = (id) => write(AWAITED + id, null);

/**
 * @param {string} id
 * @returns {Seat | null}
 */
export function seatIn(id) {
  const kept = read(AWAITED + id);
  if (kept && isCurrent(kept.player)) return kept;
  forgetSeat(id);
  return null;
}

/**
 * Asks to be called to the rounds after this one.
 * @param {string} id
 * @param {number} seat
 * @param {number} round
 */
export function awaitRoundAfter(id, seat, round) {
  const latest = Math.max(round, seatIn(id)?.round ?? 0);
  write(AWAITED + id, { seat, round: latest, seenAt: Date.now(), player: currentPlayer() });
}
