import { post } from "./api.js";

/** The server counts no more of a silence than this. */
export const SILENCE_MS = 5 * 60_000;
/** A reading this far behind the page's clock is not merely late: the server left some time out. */
const SET_BACK_MS = 3000;

/** Whether a practice game is paused: as the player last chose, until the server has agreed. */
export class Pause {
  /** @type {boolean | null} */
  #wanted = null;
  #stated = false;
  #isAsking = false;
  #id;
  #clock;

  /**
   * @param {string} id The game's.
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
   * @param {boolean} [paused] As the server says, if it does.
   */
  hear(elapsedMs, paused = this.#stated) {
    this.#stated = paused;
    // The call may have been lost, or a move that was on its way has started the clock again.
    if (this.#wanted === !paused) return void this.#ask();
    if (!this.#isAsking) this.#wanted = null;
    if (paused || this.#clock.elapsedMs > elapsedMs + SET_BACK_MS) this.#clock.stop(elapsedMs);
    if (!paused) this.#clock.sync(elapsedMs);
  }

  /** One call at a time, so that they can't overtake each other. */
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
