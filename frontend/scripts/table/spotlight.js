// Highlights for the card being inspected: related cards, the magnifier and the keyboard cursor.
import { FACE_DOWN } from "../rules/cards.js";
import { isThin } from "./layout.js";
import { Lens } from "./lens.js";
import { relationsOf } from "./relations.js";

/** @import { RuleSet } from "../rules/types.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Spot } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Focus
 * @property {number} stack
 * @property {string | null} card
 * @property {boolean} [magnify] Show the magnifier even if the card is not thin.
 */

export class Spotlight {
  /** @type {RuleSet | null} */
  rules = null;
  /** @type {Focus | null} */
  #cursor = null;
  /** @type {Focus | null} */
  #pointed = null;
  #related = "";
  /** @type {Spot | undefined} */
  #magnified;
  #ring = document.createElement("div");
  #lens;
  #scene;
  #hand;

  /**
   * @param {HTMLElement} element
   * @param {Scene} scene
   * @param {Hand} hand
   */
  constructor(element, scene, hand) {
    this.#scene = scene;
    this.#hand = hand;
    this.#ring.className = "table-cursor";
    this.#ring.hidden = true;
    element.append(this.#ring);
    this.#lens = new Lens(element);
  }

  /**
   * Follows the keyboard cursor, which overrides a mouse that is resting on a card.
   * @param {Focus | null} focus
   */
  moveCursor(focus) {
    this.#cursor = focus;
    if (focus) this.#pointed = null;
    this.draw();
  }

  /**
   * Follow the mouse or a finger.
   * @param {Focus | null} focus
   */
  follow(focus) {
    if (JSON.stringify(focus) === JSON.stringify(this.#pointed)) return;
    this.#pointed = focus;
    this.draw();
  }

  draw() {
    const { layout } = this.#scene;
    const focus = this.#pointed ?? this.#cursor;
    const spot = this.#spotOf(focus);
    const magnified = spot && (focus?.magnify || isThin(layout, spot)) ? spot : undefined;
    const subject = focus?.magnify ? spot?.card : (this.#hand.card ?? spot?.card);
    this.#relate(subject, magnified?.card);
    if (magnified || this.#magnified) {
      this.#magnified = magnified;
      this.#scene.touch(this.#drawLens);
    }
    this.#drawCursor();
  }

  #drawLens = () => {
    const [{ layout, spots }, spot] = [this.#scene, this.#magnified];
    if (spot) this.#lens.show(layout, spots[spot.stack], spot);
    else this.#lens.hide();
  };

  /** @param {Focus | null} focus */
  #spotOf(focus) {
    if (!focus || focus.card === FACE_DOWN) return undefined;
    return this.#scene.spots[focus.stack]?.find(({ card }) => card === focus.card);
  }

  /**
   * @param {string | undefined} card
   * @param {string | undefined} magnified
   */
  #relate(card, magnified) {
    const stacks = () => this.#scene.spots.map((spots) => spots.map((spot) => spot.card));
    const { hosts = [], guests = [] } =
      card && this.rules ? relationsOf(this.rules, stacks(), card) : {};
    const marks = { host: hosts, guest: guests, magnified: magnified ? [magnified] : [] };
    const related = JSON.stringify(marks);
    if (related !== this.#related) this.#scene.mark(marks);
    this.#related = related;
  }

  #drawCursor() {
    const cursor = this.#cursor;
    this.#ring.toggleAttribute("hidden", !cursor);
    if (!cursor) return;
    const { layout, spots } = this.#scene;
    const stack = layout.stacks[cursor.stack];
    const top = spots[cursor.stack]?.at(-1) ?? stack;
    const whole = { ...stack, height: top.y - stack.y + layout.card.height };
    const spot = this.#spotOf(cursor);
    const { x, y, width, height } = spot?.height ? spot : whole;
    Object.assign(this.#ring.style, {
      transform: `translate(${x}px,${y}px)`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }
}
