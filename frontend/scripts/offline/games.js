/** The games that were dealt on this device, until the server has them. */

import { keysFrom, read, write } from "../lib/stored.js";
import { lastSeen } from "../net/last-seen.js";
import { currentPlayer, isCurrent } from "../net/player.js";
import { dealOf, hex, takeSeed } from "./deals.js";

/** @import { RuleSet } from "../rules/types.js" */

/**
 * @typedef {object} Kept
 * @property {string} key What the server knows it by, so that it is stored once.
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
 * @property {{id: string, entries: number}} [sent] What the server has of an unfinished one.
 */

const PREFIX = "offline-game:";

/** A page asks only once, since Firefox puts the question to the player. */
let hasAskedToPersist = false;

/** @param {number} bytes */
const random = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

export const newKey = () => random(16);

/**
 * The Web Lock that a table holds on its game, and that whoever sends the game needs.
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
 * The signal may go again before the player goes on with a game that was handed in. So the latest
 * such stays here, until its table has been opened online.
 * @param {string} id The server's, for the game that now takes that place.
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
 * A stranger's game goes to whoever the stranger becomes.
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
