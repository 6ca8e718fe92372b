/**
 * Caches the last server state of the player's unfinished games, so that they open offline. The
 * cache holds only face-up cards, and is cleared when the login ends.
 */

import { keysFrom, read, write } from "../lib/stored.js";
import { currentPlayer, isCurrent } from "./player.js";

/** @import { StateMessage } from "./messages.js" */
/**
 * @typedef {object} Seen
 * @property {string} id
 * @property {StateMessage} game
 * @property {string} owner
 * @property {number} at
 * @property {number} [ownClockAt] How many entries had been played, if the server may not have
 *   heard of this state's clock.
 */

const PREFIX = "seen:";
const MOST = 5;
/** Without a service worker no page could open these games offline, so nothing is cached. */
const owner = navigator.serviceWorker && currentPlayer();

/**
 * @param {string} id
 * @param {StateMessage | null} game Null removes the game from the cache.
 * @param {number} [ownClockAt]
 */
export function keepSeen(id, game, ownClockAt) {
  const at = Date.now();
  const seen = game && owner && { id, game: { ...game, player: "" }, owner, at, ownClockAt };
  // If the write fails, remove the old state: a stale game is worse than none.
  if (!seen || !write(PREFIX + id, seen)) write(PREFIX + id, null);
}

/** @returns {Seen[]} The player's latest few games, newest first. All others are deleted. */
export function lastSeen() {
  const all = keysFrom(PREFIX);
  const own = all.map(read).filter((seen) => seen?.owner && isCurrent(seen.owner));
  const kept = own.sort((a, b) => b.at - a.at).slice(0, MOST);
  for (const key of all) if (!kept.some(({ id }) => key === PREFIX + id)) write(key, null);
  return kept;
}
