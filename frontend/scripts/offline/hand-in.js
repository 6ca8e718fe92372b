/** Uploads the games that were played offline. */

import { post } from "../net/api.js";
import { currentPlayer, numberOf } from "../net/player.js";
import {
  forget,
  forgetSentBut,
  hasUnsent,
  isOwn,
  keep,
  keptGame,
  keptGames,
  lockOf,
  newKey,
} from "./games.js";

/** @import { Kept } from "./games.js" */
/** @typedef {{id?: string, isOver: boolean, refusal?: string}} Outcome */

/** How long to wait for a page that is closing to release its game's lock. */
const CLOSING_MS = 1500;
/** @type {Outcome} */
const PASSED = { isOver: false };

/**
 * Uploads this player's games that no table has open. An unfinished game continues as ordinary
 * practice. Stops at the first game that must be retried later.
 * @returns {Promise<Outcome[]>}
 */
export function handInAll() {
  return oneAtATime(async () => {
    const outcomes = [];
    for (const { key } of keptGames().filter(isOwn)) {
      const outcome = await navigator.locks
        .request(lockOf(key), { signal: AbortSignal.timeout(CLOSING_MS) }, () => {
          const game = keptGame(key);
          if (game && !game.moves.length) forget(game);
          return game && hasUnsent(game) ? send(game) : PASSED;
        })
        .catch(() => PASSED);
      if (!outcome) break;
      if (outcome !== PASSED) outcomes.push(outcome);
    }
    return outcomes;
  });
}

/**
 * Uploads one game. The caller must hold the game's lock.
 * @param {Kept} game
 */
export function handIn(game) {
  return oneAtATime(async () => (isOwn(game) ? send(game) : null));
}

/**
 * Two concurrent requests from an anonymous visitor would create two guests.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
async function oneAtATime(work) {
  return await navigator.locks.request("handing in", work);
}

/**
 * @param {Kept} game
 * @returns {Promise<Outcome | null>} Null if the game must be sent again later.
 */
async function send(game) {
  const body = {
    key: game.key,
    rules: game.rules.name,
    seed: game.seed,
    started_at: new Date(game.startedAt).toISOString(),
    moves: game.moves.join(" "),
    elapsed_ms: game.times.join(" "),
  };
  const answer = await post("offline/games", body, numberOf(game.owner));
  if (answer.code === "out_of_step") {
    // The game was also continued elsewhere, so upload this version as a separate game.
    const other = { ...game, key: newKey(), sent: undefined };
    if (!keep(other)) return null;
    forget(game);
    return send(other);
  }
  if (!answer.ok && !["bad_game", "not_yours"].includes(answer.code)) return null;
  if (answer.ok && !game.isOver) {
    const sent = { id: answer.body.id, entries: game.moves.length };
    keep({ ...game, owner: currentPlayer(), sent });
    forgetSentBut(sent.id);
    // The server has stopped the clock at the last move, and the player may have thought on.
    await post(`games/${sent.id}/pause?played_ms=${game.elapsedMs}`, {}, numberOf(currentPlayer()));
  } else {
    forget(game);
  }
  return { id: answer.body?.id, isOver: game.isOver, refusal: answer.message };
}
