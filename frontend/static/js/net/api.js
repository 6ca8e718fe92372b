/** Reads from the HTTP API. Each gives null on failure: the page keeps what it shows. */

/** @import { Board, BoardEntry } from "./messages.js" */

/** @param {string} path */
async function get(path) {
  try {
    const response = await fetch(`/api/v1/${path}`, { cache: "no-store" });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} day
 * @returns {Promise<Board & {me: BoardEntry | null} | null>}
 */
export function fetchBoard(day, page = 1) {
  return get(`leaderboards/daily/${day}?page=${page}`);
}

/** @returns {Promise<{now: string} | null>} */
export function fetchDaily() {
  return get("daily");
}
