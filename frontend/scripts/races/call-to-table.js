/** Each racer adds this much to the time over which the tables are loaded. */
const MS_PER_RACER = 60;
/** The end of the countdown is kept free for the slowest page to load. */
const RESERVED_MS = 3500;

/**
 * Loads a racer's table during the countdown. A crowd's pages take turns at random, so that the
 * server stays quick for everyone else.
 * @param {string} path
 * @param {number} racers
 * @param {number} leftMs The time until the start.
 */
export function goToTable(path, racers, leftMs) {
  const spreadMs = Math.min(racers * MS_PER_RACER, leftMs - RESERVED_MS);
  setTimeout(() => location.replace(path), Math.random() * spreadMs);
}
