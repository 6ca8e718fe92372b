// Classifies one mouse or finger press as a gesture. This module doesn't touch the DOM.
import { FACE_DOWN } from "../rules/cards.js";
import { isThin, reserveOf, spotAt, stackAt } from "./layout.js";

/** @import { Layout, Spot } from "./layout.js" */
/** @typedef {{x: number, y: number, time: number}} Sample In the table's coordinates. */

/** After a touch is held this long it inspects the card, and sliding shows the magnifier. */
export const HOLD_MS = 250;
const SLOP = { mouse: 5, finger: 9 };
/** A finger that stays within this distance for this long is at rest. */
const REST = { pixels: 3, ms: 130 };

export class Press {
  /** @type {"still" | "sliding" | "dragging"} */
  gesture = "still";
  /**
   * The card under the finger. Uses the layout at the start of the press, so that nothing shifts.
   * @type {Spot | null}
   */
  spot;
  /** The last card that the finger rested on, and where. A drag takes this card. */
  #grip;
  #rest;
  #layout;
  #spots;

  /**
   * @param {Layout} layout
   * @param {Spot[][]} spots
   * @param {Sample} start
   * @param {boolean} finger True for a touch or a pen.
   */
  constructor(layout, spots, start, finger) {
    this.start = start;
    this.finger = finger;
    this.stack = stackAt(layout, start.x, start.y);
    this.#layout = layout;
    this.#spots = spots[this.stack] ?? [];
    this.spot = spotAt(layout, this.#spots, start.x, start.y);
    this.#grip = { spot: this.spot, y: start.y };
    this.#rest = start;
  }

  get canMagnify() {
    return this.finger && this.stack < reserveOf(this.#layout.stacks) && this.#spots.length > 0;
  }

  /** @param {Sample} at */
  moveTo(at) {
    const [dx, dy] = [at.x - this.start.x, at.y - this.start.y];
    if (this.gesture === "still") {
      if (Math.hypot(dx, dy) < (this.finger ? SLOP.finger : SLOP.mouse)) return;
      const crowded = this.#spots.some((spot) => isThin(this.#layout, spot));
      const looking = crowded || at.time - this.start.time >= HOLD_MS;
      const along = Math.abs(dy) > Math.abs(dx);
      this.gesture = this.canMagnify && looking && along ? "sliding" : "dragging";
    }
    if (this.gesture === "sliding") this.#slide(at);
  }

  /**
   * Where the dragged card's corner is.
   * @param {Sample} at
   */
  cornerAt(at) {
    const { x = 0, y = 0, folded = false } = this.spot ?? {};
    const left = folded ? this.#layout.stacks[this.stack].x : x;
    return { x: left + at.x - this.start.x, y: y + at.y - this.#grip.y };
  }

  /** @param {Sample} at */
  #slide(at) {
    const rest = this.#rest;
    if (Math.hypot(at.x - rest.x, at.y - rest.y) > REST.pixels) {
      if (at.time - rest.time >= REST.ms) this.#grip = { spot: this.spot, y: rest.y };
      this.#rest = at;
    }
    const { card, stacks } = this.#layout;
    const box = stacks[this.stack];
    const outside = at.x < box.x || at.x > box.x + box.width;
    const aside = outside && Math.abs(at.x - this.start.x) > Math.max(20, card.width * 0.6);
    if (aside || at.y < box.y - card.height / 2) {
      this.gesture = "dragging";
      this.spot = this.#grip.spot;
      return;
    }
    // A fingertip rolls a little as it lifts, which must not change the card.
    const { spot } = this;
    const crossed =
      spot?.folded && !outside && (at.x < spot.x - 2 || at.x > spot.x + spot.width + 2);
    if (spot && !crossed && at.y >= spot.y - 2 && at.y < spot.y + spot.height + 2) return;
    const under = spotAt(this.#layout, this.#spots, at.x, at.y);
    const faceUp = this.#spots.find((each) => each.card !== FACE_DOWN) ?? null;
    this.spot = under?.card === FACE_DOWN ? faceUp : under;
  }
}
