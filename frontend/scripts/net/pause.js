import { post } from "./api.js";

/** The most idle time between two moves that the server counts. */
export const SILENCE_MS = 5 * 60_000;
/** A reading this far behind the page's clock means that the server left out some idle time. */
const SET_BACK_MS = 3000;

/** Whether a practice game is paused. The player's choice applies until the server confirms it. */
export class Pause {
  /** @type {boolean | null} */
  #wanted = null;
  #stated = false;
  #isAsking = false;
  #id;
  #clock;

  /**
   * @param {string} id The game's id.
   * @param {import("./clock.js").GameClock} clock
   */
  constructor(id, clock) {
    this.#id = id;
    this.#clock = clock;
  }

  get isOn() {
    return this.#wanted ?? this.#stated;
  }

  /** @param {boolean} on */
  set(on) {
    this.#wanted = on;
    if (on) this.#clock.stop(this.#clock.elapsedMs);
    else this.#clock.sync(this.#clock.elapsedMs);
    this.#ask();
  }

  /**
   * @param {number} elapsedMs
   * @param {boolean} [paused] The server's pause state, if the message has one.
   */
  hear(elapsedMs, paused = this.#stated) {
    this.#stated = paused;
    // The request may have been lost, or a move in flight may have restarted the clock.
    if (this.#wanted === !paused) return void this.#ask();
    if (!this.#isAsking) this.#wanted = null;
    if (paused || this.#clock.elapsedMs > elapsedMs + SET_BACK_MS) this.#clock.stop(elapsedMs);
    if (!paused) this.#clock.sync(elapsedMs);
  }

  /** Sends one request at a time, so that requests can't arrive out of order. */
  async #ask() {
    const on = this.#wanted;
    if (this.#isAsking || on === null) return;
    this.#isAsking = true;
    const verb = on ? `pause?played_ms=${Math.round(this.#clock.elapsedMs)}` : "resume";
    const answer = await post(`games/${this.#id}/${verb}`);
    this.#isAsking = false;
    if (on !== this.#wanted) this.#ask();
    else if (answer.ok && on === this.#stated) this.#wanted = null;
  }
}
