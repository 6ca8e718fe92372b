// Mouse, touch and pen input: sends taps and drags to the hand, and hovers to the spotlight.
import { FACE_DOWN } from "../rules/cards.js";
import { isThin, landing, spotAt, stackAt } from "./layout.js";
import { HOLD_MS, Press } from "./press.js";

/** @import { Hand } from "./hand.js" */
/** @import { Sample } from "./press.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Spotlight } from "./spotlight.js" */

/** Presses this close in time, and in pixels, are one double or triple click. */
const BOUNCE = { ms: 300, mouse: 5, finger: 10 };
/** A touch that lasts this long is for inspecting a card, so it plays no move. */
const LONG_PRESS_MS = 500;
/** The hover delay, so that passing over a card or clicking it at once highlights nothing. */
const HOVER_MS = 80;

export class Pointer {
  /** @type {Press | null} */
  #press = null;
  #id = 0;
  #skipsMenu = false;
  /** The timer after which a touch or a hover counts as inspecting a card. */
  #holding = 0;
  #corner = { x: 0, y: 0 };
  /** @type {{press: Press, card: string | undefined, time: number} | null} */
  #lastPlay = null;
  #element;
  #scene;
  #hand;
  #spotlight;

  /**
   * @param {HTMLElement} element
   * @param {Scene} scene
   * @param {Hand} hand
   * @param {Spotlight} spotlight
   */
  constructor(element, scene, hand, spotlight) {
    this.#element = element;
    this.#scene = scene;
    this.#hand = hand;
    this.#spotlight = spotlight;
    /** @type {(type: `pointer${"down" | "move" | "up"}`, answer: (event: PointerEvent) => void) => void} */
    const on = (type, answer) =>
      element.addEventListener(type, (event) => scene.hurry(() => answer(event)));
    on("pointerdown", (event) => this.#down(event));
    on("pointermove", (event) => {
      // A second button makes no `pointerdown`. As on chess sites, it puts the cards back.
      if (this.#press && event.buttons > 1) {
        this.cancel();
        this.#skipsMenu = true;
      } else if (this.#press) {
        this.#capture(event);
        this.#move(event);
      } else if (event.pointerType !== "touch") {
        clearTimeout(this.#holding);
        this.#holding = setTimeout(() => this.#hover(event), HOVER_MS);
      }
    });
    on("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", (event) => {
      if (event.pointerId === this.#id) this.cancel();
    });
    element.addEventListener("pointerleave", (event) => {
      if (this.#press) this.#capture(event);
      else this.#end();
    });
    element.addEventListener("contextmenu", (event) => {
      // A long press would open the context menu and interrupt the touch.
      if (this.#press || this.#skipsMenu) event.preventDefault();
      this.#skipsMenu = false;
    });
    /** @param {TouchEvent} event */
    const claim = (event) => {
      if (event.cancelable && element.matches(".playable, .crowded")) event.preventDefault();
    };
    // Otherwise Chromium treats a quick drag as a fling and uses the next tap to stop it. It also
    // detects gestures and sends mouse events that nothing here needs.
    element.addEventListener("touchstart", claim, { passive: false });
    element.addEventListener("touchmove", claim, { passive: false });
    element.addEventListener("touchend", claim);
    element.addEventListener("selectstart", (event) => event.preventDefault());
    addEventListener("blur", () => this.cancel());
  }

  /** Forget the press, and put back what it was dragging. */
  cancel() {
    const dragging = this.#press?.gesture === "dragging";
    this.#end();
    if (dragging) this.#hand.release();
  }

  #end() {
    this.#press = null;
    clearTimeout(this.#holding);
    this.#spotlight.follow(null);
  }

  /** @param {PointerEvent} event */
  #sample({ clientX, clientY, timeStamp }) {
    // Measuring in mid-drag would force a layout in every frame.
    if (!this.#press) this.#corner = this.#element.getBoundingClientRect();
    return { x: clientX - this.#corner.x, y: clientY - this.#corner.y, time: timeStamp };
  }

  /**
   * Captures the pointer only once it moves, because capturing restyles the page.
   * @param {PointerEvent} event
   */
  #capture({ isTrusted, pointerId, buttons }) {
    if (isTrusted && buttons && pointerId === this.#id) this.#element.setPointerCapture(pointerId);
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const { layout, spots } = this.#scene;
    const { x, y } = this.#sample(event);
    const stack = stackAt(layout, x, y);
    const spot = spotAt(layout, spots[stack] ?? [], x, y);
    this.#spotlight.follow(spot && { stack, card: spot.card });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary) return;
    this.#skipsMenu = false;
    if (this.#press) this.cancel();
    if (event.button !== 0 || event.ctrlKey) return;
    const { layout, spots } = this.#scene;
    const press = new Press(layout, spots, this.#sample(event), event.pointerType !== "mouse");
    this.#press = press;
    this.#id = event.pointerId;
    clearTimeout(this.#holding);
    if (!press.finger || !press.spot) return;
    if (isThin(layout, press.spot)) this.#look(press);
    else this.#holding = setTimeout(() => this.#look(press), HOLD_MS);
  }

  /** @param {Press} press */
  #look({ stack, spot, canMagnify }) {
    this.#spotlight.follow(spot && { stack, card: spot.card, magnify: canMagnify });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press || event.pointerId !== this.#id) return;
    const [at, before] = [this.#sample(event), press.gesture];
    press.moveTo(at);
    if (press.gesture === "still") return;
    clearTimeout(this.#holding);
    this.#lastPlay = null;
    if (press.gesture === "sliding") {
      this.#look(press);
      return;
    }
    if (before !== "dragging") {
      this.#spotlight.follow(null);
      if (press.spot && this.#stillThere(press)) this.#hand.pick(press.spot.card);
    }
    if (press.spot && this.#hand.card === press.spot.card) {
      this.#scene.carry(press.spot.card, press.cornerAt(at), this.#landing(press, at));
    } else this.cancel();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#press || event.pointerId !== this.#id) return;
    const at = this.#sample(event);
    // A flick can end before any move is reported.
    this.#move(event);
    const press = this.#press;
    if (!press) return;
    this.#end();
    if (press.gesture === "dragging") this.#hand.place(this.#landing(press, at));
    else if (!this.#stillThere(press)) return;
    else if (press.gesture === "sliding" || this.#wasReading(press, at)) {
      this.#hand.choose(press.spot?.card ?? null);
    } else if (!this.#isBounce(press, at.time)) {
      const moving = this.#hand.card ?? press.spot?.card;
      const played = this.#hand.tap(press.stack, press.spot?.card ?? null);
      this.#lastPlay = played ? { press, card: moving, time: at.time } : null;
    }
  }

  /**
   * @param {Press} press
   * @param {Sample} at
   */
  #wasReading({ finger, spot, stack, start }, at) {
    const long = finger && at.time - start.time >= LONG_PRESS_MS;
    if (!long || !spot || this.#hand.targets.includes(stack)) return false;
    return spot.card !== FACE_DOWN || !this.#hand.deals(stack);
  }

  /**
   * @param {Press} press
   * @param {Sample} at
   */
  #landing(press, at) {
    return landing(this.#scene.layout, press.cornerAt(at), press.stack, this.#hand.targets);
  }

  /**
   * Another tab may have moved the pressed card meanwhile.
   * @param {Press} press
   */
  #stillThere({ spot }) {
    return !spot || this.#scene.spots[spot.stack][spot.index]?.card === spot.card;
  }

  /**
   * Detects a double click's second press, which would hit whatever the first one uncovered.
   * @param {Press} press
   * @param {number} time
   */
  #isBounce({ start, stack, spot, finger }, time) {
    const last = this.#lastPlay;
    if (!last || time - last.time > BOUNCE.ms || stack !== last.press.stack) return false;
    const apart = Math.hypot(start.x - last.press.start.x, start.y - last.press.start.y);
    // The played card is back where it was pressed only after an undo.
    const undone = spot !== null && spot.card === last.card && spot.card === last.press.spot?.card;
    if (apart >= (finger ? BOUNCE.finger : BOUNCE.mouse) || undone) return false;
    last.time = time;
    return true;
  }
}
