/** Sends the server the games that were played offline. */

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

/** The table that the player has just left takes a moment to let go of its game. */
const CLOSING_MS = 1500;
/** @type {Outcome} */
const PASSED = { isOver: false };

/**
 * Sends all of this player's that no table has open. One that is unfinished goes on as ordinary
 * practice. It stops at the first that must wait.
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
 * For the table that holds this game's lock.
 * @param {Kept} game
 */
export function handIn(game) {
  return oneAtATime(async () => (isOwn(game) ? send(game) : null));
}

/**
 * Two requests of a stranger's at once would make two guests.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
async function oneAtATime(work) {
  return await navigator.locks.request("handing in", work);
}

/**
 * @param {Kept} game
 * @returns {Promise<Outcome | null>} Null if it must be sent again later.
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
    // It was also played on elsewhere, so this play of it is a game of its own.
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
  } else {
    forget(game);
  }
  return { id: answer.body?.id, isOver: game.isOver, refusal: answer.message };
}
