/** Stores the games that were dealt on this device, until they are uploaded. */

import { keysFrom, read, write } from "../lib/stored.js";
import { lastSeen } from "../net/last-seen.js";
import { currentPlayer, isCurrent } from "../net/player.js";
import { dealOf, hex, takeSeed } from "./deals.js";

/** @import { RuleSet } from "../rules/types.js" */

/**
 * @typedef {object} Kept
 * @property {string} key An idempotency key, so that the server stores the game only once.
 * @property {string} owner Who was logged in at the deal, if anyone.
 * @property {RuleSet} rules
 * @property {string} seed
 * @property {string[]} deal
 * @property {boolean} isProved Whether the deal is known to be winnable.
 * @property {number} startedAt
 * @property {string[]} moves The log.
 * @property {number[]} times The clock at each entry.
 * @property {number} elapsedMs The clock when it last stopped.
 * @property {boolean} [isPaused]
 * @property {boolean} isOver
 * @property {{id: string, entries: number}} [sent] How much of an unfinished game is uploaded.
 */

const PREFIX = "offline-game:";

/** Ask for persistent storage only once per page, because Firefox prompts the player. */
let hasAskedToPersist = false;

/** @param {number} bytes */
const random = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

export const newKey = () => random(16);

/**
 * The name of a game's Web Lock, which is held while the game is open or being uploaded.
 * @param {string} key
 */
export const lockOf = (key) => PREFIX + key;

/**
 * @param {string} key
 * @returns {Kept | null}
 */
export function keptGame(key) {
  const game = read(PREFIX + key);
  return game?.key === key && Array.isArray(game.moves) ? game : null;
}

/** Oldest first. */
export function keptGames() {
  const games = keysFrom(PREFIX).flatMap((key) => keptGame(key.slice(PREFIX.length)) ?? []);
  return games.sort((a, b) => a.startedAt - b.startedAt);
}

/**
 * Deletes the uploaded games except the latest. That one is kept until it has been opened online,
 * because the connection may drop again before the player continues it.
 * @param {string} id The server's id for the game to keep.
 */
export function forgetSentBut(id) {
  for (const game of keptGames()) {
    if (game.sent && game.sent.id !== id && !hasUnsent(game)) forget(game);
  }
}

/** @param {Kept} game */
export function keep(game) {
  // A browser may clear storage that isn't persistent, and this is the game's only copy.
  if (hasUnsent(game) && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
  return write(PREFIX + game.key, game);
}

/** @param {Kept} game */
export const forget = (game) => write(PREFIX + game.key, null);

/**
 * A game that was played anonymously belongs to whoever is logged in next.
 * @param {Kept} game
 */
export const isOwn = ({ owner }) => !owner || isCurrent(owner);

/** @param {Kept} game */
export const hasUnsent = ({ moves, sent }) => moves.length > (sent?.entries ?? 0);

/** The name of the rule set that was last played here, if one is known. */
export function latestRules() {
  const [seen, kept] = [lastSeen().at(0), keptGames().at(-1)];
  return (seen && seen.at > (kept?.startedAt ?? 0) ? seen.game.rule_set : kept?.rules)?.name ?? "";
}

/**
 * @param {RuleSet} rules
 * @returns {Promise<Kept>}
 */
export async function dealGame(rules) {
  const proved = takeSeed(rules.name);
  const seed = proved ?? random(5);
  return {
    key: newKey(),
    owner: currentPlayer(),
    rules,
    seed,
    deal: await dealOf(seed),
    isProved: Boolean(proved),
    startedAt: Date.now(),
    moves: [],
    times: [],
    elapsedMs: 0,
    isOver: false,
  };
}
