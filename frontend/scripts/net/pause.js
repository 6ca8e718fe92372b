import { post } from "./api.js";

/** The most idle time between two moves that the server counts. */
export const SILENCE_MS = 5 * 60_000;
/** A reading this far behind the page's clock means that the server left out some idle time. */
const SET_BACK_MS = 3000;

/**
 * A practice game's clock. It follows the server, except after a pause, a resumption or moves with
 * no signal. Then the page's own reading holds until the server has taken it.
 */
export class Pause {
  /** @type {boolean | null} Null while the clock follows the server. */
  #wanted = null;
  #stated = false;
  #isAsking = false;
  /** Whether the page's reading has been sent since it last changed. */
  #isTold = false;
  #id;
  #clock;
  #game;

  /**
   * @param {string} id The game's id.
   * @param {import("./clock.js").GameClock} clock
   * @param {{hasUnsent(): boolean, onTaken(): void}} game Unsent moves go first, being earlier.
   */
  constructor(id, clock, game) {
    this.#id = id;
    this.#clock = clock;
    this.#game = game;
  }

  get isOn() {
    return this.#wanted ?? this.#stated;
  }

  /** Whether the page's own reading holds. */
  get isOwn() {
    return this.#wanted !== null;
  }

  /**
   * @param {boolean} on
   * @param {number} [elapsedMs]
   */
  set(on, elapsedMs = this.#clock.elapsedMs) {
    this.#wanted = on;
    this.#isTold = false;
    this.#clock.stop(elapsedMs);
    if (!on) this.#clock.sync(elapsedMs);
    this.#ask();
  }

  /**
   * @param {number} elapsedMs
   * @param {boolean} [paused] The server's pause state, if the message has one.
   */
  hear(elapsedMs, paused = this.#stated) {
    this.#stated = paused;
    // The request may have been lost, or a move in flight may have restarted the clock.
    if (this.isOwn && (!this.#isTold || this.#wanted !== paused)) return void this.#ask();
    if (this.#isAsking) return;
    if (this.isOwn) this.#follow();
    if (paused || this.#clock.elapsedMs > elapsedMs + SET_BACK_MS) this.#clock.stop(elapsedMs);
    if (!paused) this.#clock.sync(elapsedMs);
  }

  /** Sends one request at a time, so that requests can't arrive out of order. */
  async #ask() {
    const on = this.#wanted;
    if (this.#isAsking || on === null || this.#game.hasUnsent()) return;
    this.#isAsking = this.#isTold = true;
    const query = `played_ms=${Math.round(this.#clock.elapsedMs)}`;
    const answer = await post(`games/${this.#id}/${on ? "pause" : "resume"}?${query}`);
    this.#isAsking = false;
    if (!this.#isTold) this.#ask();
    else if (!answer.ok) this.#isTold = false;
    else if (on === this.#stated) this.#follow();
  }

  #follow() {
    this.#wanted = null;
    this.#game.onTaken();
  }
}
