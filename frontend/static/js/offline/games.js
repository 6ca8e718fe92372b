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
 * @property {boolean} isOver
 */

const PREFIX = "offline-game:";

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

/** @param {Kept} game */
export const keep = (game) => write(PREFIX + game.key, game);

/** @param {Kept} game */
export const forget = (game) => write(PREFIX + game.key, null);

/**
 * A stranger's game goes to whoever the stranger becomes.
 * @param {Kept} game
 */
export const isOwn = ({ owner }) => !owner || isCurrent(owner);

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
