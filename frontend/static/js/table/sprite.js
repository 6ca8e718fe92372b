// One card on the screen.
import { cardName, FACE_DOWN } from "../rules/cards.js";
import { afterPaint } from "./after-paint.js";
import { paintBody } from "./art/faces.js";
import { indexHeight, indexOf, isNarrow } from "./art/index.js";
import { SMALL } from "./layout.js";

/** @import { Palette } from "./art/faces.js" */
/** @import { Box, CardSize, Spot } from "./layout.js" */
/** @typedef {{x: number, y: number}} Point */

const FLIGHT = { duration: 150, easing: "cubic-bezier(.2,.6,.3,1)" };
/** How much of its way a card has still to go in the first frame that shows its move. */
const FIRST_FRAME = 0.65;
const IN_FLIGHT = 100;

/**
 * The element is the uncovered part of the card, and is always where the card belongs. Only the
 * picture inside it travels, so input never has to wait for an animation. Its body is a bitmap,
 * so moving it draws no art again.
 */
export class Sprite {
  element = document.createElement("div");
  /** @type {Spot | null} */
  spot = null;
  /** @type {Point | null} */
  #carriedAt = null;
  /** Holds the picture while it is carried. */
  #grip = document.createElement("div");
  /** @type {(Point & {animation?: Animation}) | null} */
  #flight = null;
  /** @type {{size: CardSize, palette: Palette} | null} */
  #painted = null;
  #picture = document.createElement("div");
  #canvas = document.createElement("canvas");
  /** @type {HTMLElement} */
  #body = this.#canvas;
  /** @type {Record<string, boolean>} */
  #marks = {};
  #covered = false;
  #hiding = 0;
  #fontSize = 0;
  #index;
  #card;

  /** @param {string} card */
  constructor(card) {
    this.#card = card;
    this.element.className = "playing-card";
    this.element.role = "img";
    this.element.ariaLabel = cardName(card);
    if (card !== FACE_DOWN) this.element.dataset.card = card;
    this.#picture.className = "card-picture";
    this.#body.className = "card-body";
    this.#index = card === FACE_DOWN ? null : indexOf(card);
    this.#picture.append(this.#body, this.#index ?? "");
    this.element.append(this.#picture);
  }

  /**
   * A closely covered card shows only its index, shrunk to fit: scraps of pips and hats between
   * the indices would make a pile hard to read.
   * @param {CardSize} size
   * @param {Palette} palette
   * @param {Pick<Spot, "height" | "folded">} showing How much the next card leaves uncovered.
   * @param {boolean} animate Keep the body until the covering card has flown in.
   */
  dress(size, palette, { height, folded }, animate) {
    const width = folded ? size.width / 2 - 1 : size.width;
    const fontSize = indexHeight(size, { width, height: height || size.height });
    this.mark("folded", folded);
    this.mark("narrow", isNarrow(fontSize, width));
    if (this.#index && fontSize !== this.#fontSize) this.#index.style.fontSize = `${fontSize}px`;
    this.#fontSize = fontSize;
    // A small card's one pip, or its portrait's face, shows whole in a tall strip.
    const enough =
      size.width < SMALL ? Math.min(size.height, size.strip + size.width * 0.6) : size.height;
    const covered = height === 0 || folded || (this.#index !== null && height < enough);
    if (!covered) this.#paint(size, palette);
    if (covered === this.#covered) return;
    this.#covered = covered;
    clearTimeout(this.#hiding);
    const apply = () => this.element.classList.toggle("covered", covered);
    if (covered && animate && this.spot && !folded)
      this.#hiding = setTimeout(apply, FLIGHT.duration);
    else apply();
  }

  /**
   * @param {string} name A class of cards.css.
   * @param {boolean} on
   */
  mark(name, on) {
    if (on !== (this.#marks[name] ?? false)) this.element.classList.toggle(name, on);
    this.#marks[name] = on;
  }

  /**
   * The optional help, also for a screen reader.
   * @param {boolean} movable
   * @param {boolean} inSequence With the card that it lies on.
   */
  aid(movable, inSequence) {
    const marks = this.#marks;
    if (movable === Boolean(marks.movable) && inSequence === Boolean(marks["in-sequence"])) return;
    this.mark("movable", movable);
    this.mark("in-sequence", inSequence);
    const words = [movable && "Can move.", inSequence && "In sequence."].filter(Boolean);
    this.element.setAttribute("aria-description", words.join(" "));
  }

  /**
   * Have the body ready, as an image: a canvas is a layer of its own, which every frame pays for.
   * @param {CardSize} size
   * @param {Palette} palette
   */
  prepare(size, palette) {
    this.#paint(size, palette);
    const painted = this.#painted;
    // A browser that guards against fingerprinting reads back noise, even from the clear corner.
    const corner = this.#canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data;
    if (!corner || corner[3] > 1) return;
    const image = Object.assign(new Image(), { className: "card-body", alt: "", decoding: "sync" });
    image.onload = () => painted === this.#painted && this.#wear(image);
    image.src = this.#canvas.toDataURL();
  }

  /** @param {HTMLElement} body */
  #wear(body) {
    if (body !== this.#body) this.#body.replaceWith(body);
    this.#body = body;
  }

  /**
   * @param {CardSize} size
   * @param {Palette} palette
   */
  #paint(size, palette) {
    if (this.#painted?.size === size && this.#painted.palette === palette) return;
    this.#painted = { size, palette };
    paintBody(this.#canvas, this.#card, size, palette);
    this.#wear(this.#canvas);
  }

  /**
   * Where the picture is at this moment, or null if the card is not on the table.
   * @returns {Point | null}
   */
  get seenAt() {
    if (this.#carriedAt || !this.spot || !this.#flight) return this.#carriedAt ?? this.spot;
    const { x, y, animation } = this.#flight;
    const left = animation ? 1 - (animation.effect?.getComputedTiming().progress ?? 1) : 1;
    return { x: this.spot.x + x * left, y: this.spot.y + y * left };
  }

  /**
   * @param {Spot} spot
   * @param {Box} box Its stack's.
   * @param {boolean} animate
   */
  settle(spot, box, animate) {
    const old = this.spot;
    const carried = this.#carriedAt !== null;
    const moved = carried || !animate || old?.x !== spot.x || old.y !== spot.y;
    const from = moved && animate ? this.seenAt : null;
    const { style } = this.element;
    if (old?.width !== spot.width) style.width = `${spot.width}px`;
    if (old?.height !== spot.height) style.height = `${spot.height}px`;
    this.spot = spot;
    if (!moved) return;
    const aloft = carried || style.zIndex !== "" || old?.stack !== spot.stack;
    this.#land();
    // A transform on every resting card would add to the cost of every frame.
    style.left = `${spot.x - box.x}px`;
    style.top = `${spot.y - box.y}px`;
    if (!from) return;
    if (aloft) style.zIndex = String(IN_FLIGHT + spot.index);
    this.#fly((from.x - spot.x) * FIRST_FRAME, (from.y - spot.y) * FIRST_FRAME);
  }

  /**
   * The first frame shows the picture already on its way. An animation would show it unmoved, and
   * make that frame wait for a new layer.
   * @param {number} x
   * @param {number} y
   */
  #fly(x, y) {
    /** @type {Point & {animation?: Animation}} */
    const flight = { x, y };
    const start = `translate(${x}px,${y}px)`;
    this.#flight = flight;
    this.#picture.style.transform = start;
    afterPaint(() => {
      if (this.#flight !== flight) return;
      this.#picture.style.transform = "";
      flight.animation = this.#picture.animate({ transform: [start, "none"] }, FLIGHT);
      flight.animation.onfinish = () => this.#flight === flight && this.#land();
    });
  }

  /** Show the card turning over where it lies. */
  turn() {
    this.#picture.animate({ transform: ["scaleX(.15)", "none"] }, FLIGHT);
  }

  /**
   * Lend the picture to the element that carries the whole group.
   * @param {HTMLElement} carrier
   * @param {Point} corner Where the carrier is.
   * @param {Point} within Where in the group this card lies.
   */
  carry(carrier, { x, y }, within) {
    if (!this.#carriedAt) {
      this.#land();
      const shape = ["covered", "folded", "narrow"].filter((name) =>
        this.element.matches(`.${name}`),
      );
      this.#grip.className = ["carried", ...shape].join(" ");
      Object.assign(this.#grip.style, { left: `${within.x}px`, top: `${within.y}px` });
      this.#grip.append(this.#picture);
      carrier.append(this.#grip);
    }
    this.#carriedAt = { x: x + within.x, y: y + within.y };
  }

  get isCarried() {
    return this.#carriedAt !== null;
  }

  remove() {
    this.#land();
    this.spot = null;
    this.element.remove();
  }

  #land() {
    if (!this.#flight && !this.#carriedAt) return;
    this.#flight?.animation?.cancel();
    this.#picture.style.transform = "";
    this.#flight = null;
    this.element.style.zIndex = "";
    if (!this.#carriedAt) return;
    this.#carriedAt = null;
    this.element.append(this.#picture);
    this.#grip.remove();
  }
}
