/** A game's clock as the server keeps it. The device's date plays no part. */
export class GameClock {
  /** When the game began, on the scale of `performance.now()`. */
  #origin = Number.POSITIVE_INFINITY;
  /** @type {number | null} */
  #stoppedAt = null;

  /**
   * A reading always arrives late, so the one that implies the earliest start is the best. Keeping
   * it also means that the clock never runs backwards, unless it is stopped in between.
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
