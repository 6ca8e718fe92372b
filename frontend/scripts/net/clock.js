/** A game's clock as the server keeps it. The device's date plays no part. */
export class GameClock {
  /** When the game began, on the scale of `performance.now()`. */
  #origin = Number.POSITIVE_INFINITY;
  /** @type {number | null} */
  #stoppedAt = null;

  /**
   * Readings always arrive late, so the one that implies the earliest start is the most accurate.
   * Keeping that one also means that a running clock never goes backwards.
   * @param {number} elapsedMs
   */
  sync(elapsedMs) {
    this.#stoppedAt = null;
    this.#origin = Math.min(this.#origin, performance.now() - Math.max(0, elapsedMs));
  }

  /** @param {number} elapsedMs */
  stop(elapsedMs) {
    this.#stoppedAt = Math.max(0, elapsedMs);
    this.#origin = Number.POSITIVE_INFINITY;
  }

  get elapsedMs() {
    return this.#stoppedAt ?? Math.max(0, performance.now() - this.#origin);
  }
}

/**
 * How long ago the page arrived. A time that the server wrote into it is at least this old, since
 * scripts may take seconds to load.
 */
export function pageAgeMs() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return navigation?.responseStart ? performance.now() - navigation.responseStart : 0;
}
