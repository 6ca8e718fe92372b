/** How long a replay shows each position. */

/** @import { Frame } from "./playback.js" */

export const LONG_THINK_MS = 3000;
export const EVEN_MS = 700;

/**
 * @param {Frame} from
 * @param {Frame} to
 * @param {boolean} skipsThinks
 */
export function dwellMs(from, to, skipsThinks) {
  // A gentle game's moves have no timing, nor do those inherited from a record or a retry.
  if (to.elapsedMs === 0) return EVEN_MS;
  const gap = to.elapsedMs - from.elapsedMs;
  return skipsThinks ? Math.min(gap, LONG_THINK_MS) : gap;
}
