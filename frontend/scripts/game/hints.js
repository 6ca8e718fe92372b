import { fetchHint, post } from "../net/api.js";
import { hiddenCount } from "../rules/tidying.js";

/** @import { View } from "../net/live-game.js" */
/** @import { Folded } from "../rules/types.js" */
/** @import { Hint } from "#api" */

/** Progress has stopped after this many moves that turn no card and finish no run. */
const STALL = 5;
const PAUSE_MS = 1200;

/**
 * The number of moves since a card was turned or left the reserve, or a run was collected.
 * @param {Folded} folded
 */
function movesSinceProgress(folded) {
  /** @param {Folded} each */
  const left = ({ position }) =>
    hiddenCount(position) + position.reserve.length - position.foundations.length;
  let moves = 0;
  for (let at = folded; at.before && left(at.before) <= left(at); at = at.before) moves++;
  return moves;
}

/** Requests hints, and keeps a hint only until the next move. */
export class Hints {
  /** @type {Hint | null} */
  current = null;
  /** @type {"idle" | "wanted" | "asking"} */
  #state = "idle";
  /** @type {View | null} */
  #view = null;
  #timer = 0;
  /** The log's length when a warning was last asked for. */
  #warned = -STALL;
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

  /**
   * Once progress has stopped and the player pauses, asks whether the position is lost.
   * @param {View} view
   * @param {boolean} isDeadEnd
   */
  warnIfLost({ seq, shown, canPlay, unsent }, isDeadEnd) {
    clearTimeout(this.#timer);
    if (!canPlay || unsent || this.current || seq < this.#warned + (isDeadEnd ? 1 : STALL)) return;
    this.#timer = setTimeout(async () => {
      if (this.isWaiting || !(isDeadEnd || movesSinceProgress(shown) >= STALL)) return;
      this.#warned = seq;
      const { ok, body } = await post(`games/${this.#id}/warning`);
      if (!(ok && body && this.#fits(body.seq))) return;
      this.current = body;
      this.#listener.onChange();
    }, PAUSE_MS);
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
