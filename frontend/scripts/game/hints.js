import { fetchHint } from "../net/api.js";

/** @import { View } from "../net/live-game.js" */
/** @import { Hint } from "#api" */

/** Requests hints, and keeps a hint only until the next move. */
export class Hints {
  /** @type {Hint | null} */
  current = null;
  /** @type {"idle" | "wanted" | "asking"} */
  #state = "idle";
  /** @type {View | null} */
  #view = null;
  #id;
  #listener;

  /**
   * @param {string} id The game's id.
   * @param {{onChange(): void, onNotice(text: string): void}} listener
   */
  constructor(id, listener) {
    this.#id = id;
    this.#listener = listener;
  }

  get isWaiting() {
    return this.#state !== "idle";
  }

  request() {
    this.#state = this.#state === "idle" ? "wanted" : this.#state;
    this.#listener.onChange();
  }

  /**
   * The server bases a hint on its stored log, so a request waits until all moves are stored.
   * @param {View} view
   */
  follow(view) {
    this.#view = view;
    if (this.current && !this.#fits(this.current.seq)) this.current = null;
    if (this.#state !== "wanted" || view.unsent) return;
    if (view.canPlay) this.#ask(view.seq);
    else this.#state = "idle";
  }

  /** @param {number} seq */
  #fits(seq) {
    return this.#view?.seq === seq && !this.#view.unsent;
  }

  /** @param {number} seq */
  async #ask(seq) {
    this.#state = "asking";
    const answer = await fetchHint(this.#id);
    // If a move was made during the request, ask again for the new position.
    this.#state = answer.ok && !this.#fits(seq) ? "wanted" : "idle";
    if (!answer.ok) this.#listener.onNotice(answer.message);
    else if (this.#fits(answer.body.seq)) this.current = answer.body;
    this.#listener.onChange();
  }
}
