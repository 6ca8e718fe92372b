/**
 * Unacknowledged moves, kept in localStorage so that they survive a reload.
 *
 * Each page writes under a key of its own, so two tabs never overwrite each other. A new page takes
 * over all that it finds for its game. Taking an open tab's moves is harmless, because the server
 * stores an entry once however often it is sent.
 */

/**
 * @typedef {object} Queue
 * @property {number} base The length of the log that the moves continue.
 * @property {string[]} moves
 * @property {number[]} times A practice game's clock at each move, or 0 if it isn't known.
 */

/** The ids of the games that have unsent moves. */
export function gamesWithUnsent() {
  try {
    return new Set(
      Object.keys(localStorage).flatMap((key) => /^unsent:(\w+):/.exec(key)?.[1] ?? []),
    );
  } catch {
    return new Set();
  }
}

export class Unsent {
  #prefix;
  #key;

  /** @param {string} gameId */
  constructor(gameId) {
    this.#prefix = `unsent:${gameId}:`;
    this.#key = this.#prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
  }

  /**
   * @param {Queue} queue
   * @returns {boolean} Whether the queue would survive a reload. Storage may be blocked or full.
   */
  keep(queue) {
    try {
      if (queue.moves.length) localStorage.setItem(this.#key, JSON.stringify(queue));
      else localStorage.removeItem(this.#key);
      return true;
    } catch {
      return queue.moves.length === 0;
    }
  }

  /** @returns {Queue[]} Removes and returns the game's stored queues, longest first. */
  takeOver() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      const queues = keys.flatMap((key) => read(localStorage.getItem(key)));
      for (const key of keys) localStorage.removeItem(key);
      return queues.sort((a, b) => b.base + b.moves.length - (a.base + a.moves.length));
    } catch {
      return [];
    }
  }
}

/**
 * @param {string | null} text
 * @returns {Queue[]} The queue, or an empty list if the text is damaged.
 */
function read(text) {
  try {
    // Release 0.2.0 stored one time for all of the moves, and 0.1.0 none.
    const { base, moves, playedMs = 0, times = moves.map(() => playedMs) } = JSON.parse(text ?? "");
    const isSound = [base, ...times].every((number) => Number.isSafeInteger(number) && number >= 0);
    return isSound ? [{ base, moves: moves.map(String), times }] : [];
  } catch {
    return [];
  }
}
