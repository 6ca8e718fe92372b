// Mouse, touch and pen: turns presses into taps and drags for the hand.
import { landing, spotAt, stackAt } from "./layout.js";

/** @import { Hand } from "./hand.js" */
/** @import { Spot } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Press
 * @property {number} id
 * @property {number} x
 * @property {number} y
 * @property {number} stack
 * @property {Spot | null} spot Settled at the press, so that nothing can shift under it.
 * @property {boolean} dragging
 */

const SLOP = { mouse: 5, finger: 9 };
const DOUBLE_TAP_MS = 300;

export class Pointer {
  /** @type {Press | null} */
  #press = null;
  /** @type {{press: Press, time: number} | null} */
  #lastPlay = null;
  #element;
  #scene;
  #hand;

  /**
   * @param {HTMLElement} element
   * @param {Scene} scene
   * @param {Hand} hand
   */
  constructor(element, scene, hand) {
    this.#element = element;
    this.#scene = scene;
    this.#hand = hand;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", (event) => {
      if (event.pointerId === this.#press?.id) this.cancel();
    });
    element.addEventListener("contextmenu", (event) => {
      // A long press asks for the menu, which would take the finger away from its card.
      if (this.#press) event.preventDefault();
    });
  }

  /** Forget the press, and put back what it was dragging. */
  cancel() {
    const dragging = this.#press?.dragging;
    this.#press = null;
    if (dragging) this.#hand.release();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary) return;
    this.cancel();
    if (event.button !== 0 || event.ctrlKey || !this.#hand.canPlay) return;
    const { layout, spots } = this.#scene;
    const corner = this.#element.getBoundingClientRect();
    const [x, y] = [event.clientX - corner.x, event.clientY - corner.y];
    const stack = stackAt(layout, x, y);
    const spot = spotAt(layout, spots[stack] ?? [], x, y);
    const id = event.pointerId;
    this.#press = { id, x: event.clientX, y: event.clientY, stack, spot, dragging: false };
    if (event.isTrusted) this.#element.setPointerCapture(id);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId || !press.spot) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.dragging) {
      if (Math.hypot(dx, dy) < (event.pointerType === "mouse" ? SLOP.mouse : SLOP.finger)) return;
      press.dragging = true;
      this.#lastPlay = null;
      if (this.#stillThere(press)) this.#hand.pick(press.spot.card);
    }
    if (this.#hand.card !== press.spot.card) {
      this.cancel();
      return;
    }
    const corner = { x: press.spot.x + dx, y: press.spot.y + dy };
    this.#scene.carry(this.#hand.group, corner, this.#landing(press, corner));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (this.#press?.id !== event.pointerId) return;
    // A flick can end before any move is reported.
    this.#move(event);
    const press = this.#press;
    this.#press = null;
    if (!press) return;
    if (press.dragging && press.spot) {
      const x = press.spot.x + event.clientX - press.x;
      const y = press.spot.y + event.clientY - press.y;
      this.#hand.place(this.#landing(press, { x, y }));
    } else if (this.#stillThere(press) && !this.#isBounce(press, event.timeStamp)) {
      const played = this.#hand.tap(press.stack, press.spot?.card ?? null);
      this.#lastPlay = played ? { press, time: event.timeStamp } : null;
    }
  }

  /**
   * @param {Press} press
   * @param {{x: number, y: number}} corner
   */
  #landing(press, corner) {
    return landing(this.#scene.layout, corner, press.stack, this.#hand.targets);
  }

  /**
   * Another tab may have moved the pressed card meanwhile.
   * @param {Press} press
   */
  #stillThere({ spot }) {
    return !spot || this.#scene.spots[spot.stack][spot.index]?.card === spot.card;
  }

  /**
   * The second half of a double click falls on whatever the first half uncovered or brought.
   * @param {Press} press
   * @param {number} time
   */
  #isBounce(press, time) {
    const last = this.#lastPlay;
    if (!last || time - last.time > DOUBLE_TAP_MS) return false;
    const near = Math.hypot(press.x - last.press.x, press.y - last.press.y) < SLOP.mouse;
    if (!near || press.spot?.card === last.press.spot?.card) return false;
    last.time = time;
    return true;
  }
}
