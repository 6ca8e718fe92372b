/**
 * One's unfinished games as the server last told them, so that they can be opened offline. That is
 * the face-up cards alone, and it lasts only as long as the login.
 */

import { keysFrom, read, write } from "../lib/stored.js";
import { currentPlayer, isCurrent } from "./player.js";

/** @import { StateMessage } from "./messages.js" */
/** @typedef {{id: string, game: StateMessage, owner: string, at: number}} Seen */

const PREFIX = "seen:";
const MOST = 5;
/** Without a worker, no page could show them. */
const owner = navigator.serviceWorker && currentPlayer();

/**
 * @param {string} id
 * @param {StateMessage | null} game Null forgets it.
 */
export function keepSeen(id, game) {
  const seen = game && owner && { id, game: { ...game, player: "" }, owner, at: Date.now() };
  // An outdated table would be worse than none.
  if (!seen || !write(PREFIX + id, seen)) write(PREFIX + id, null);
}

/** @returns {Seen[]} The latest few, latest first. It forgets the rest, and any other player's. */
export function lastSeen() {
  const all = keysFrom(PREFIX);
  const own = all.map(read).filter((seen) => seen?.owner && isCurrent(seen.owner));
  const kept = own.sort((a, b) => b.at - a.at).slice(0, MOST);
  for (const key of all) if (!kept.some(({ id }) => key === PREFIX + id)) write(key, null);
  return kept;
}
