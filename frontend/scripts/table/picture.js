// Paints the cards on one canvas. Each frame repaints only the areas that changed.
import { CORNER, Deck } from "./art/card.js";
import { readPalette } from "./art/faces.js";

/** @import { Brush } from "./art/faces.js" */
/** @import { Box, CardSize } from "./layout.js" */
/** @import { Point, Sprite } from "./sprite.js" */

/** How far the clip of a card in sequence can reach above it. */
const CLIP_REACH = 13;

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(a: Box, b: Box) => Box} */
function union(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/**
 * Sizes a canvas in CSS pixels, with one canvas pixel per device pixel.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function fit(canvas, width, height) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  canvas.style.height = `${canvas.height / devicePixelRatio}px`;
}

export class Picture {
  #canvas = document.createElement("canvas");
  /** A layer for a dragged group, so that a frame costs the same for twenty cards as for one. */
  #carrier = document.createElement("canvas");
  /** @type {Box[]} What the next frame repaints. */
  #stale = [];
  #frame = 0;
  #element;
  #stacks;
  #size;
  #deck;

  /**
   * @param {HTMLElement} element
   * @param {Sprite[][]} stacks Read at every frame.
   * @param {CardSize} size
   */
  constructor(element, stacks, size) {
    this.#element = element;
    this.#stacks = stacks;
    this.#size = size;
    this.#deck = new Deck(size, readPalette(element));
    Object.assign(this.#canvas, { className: "card-canvas", ariaHidden: "true" });
    Object.assign(this.#carrier, { className: "card-carrier", ariaHidden: "true", hidden: true });
    element.append(this.#canvas, this.#carrier);
    // A phone may discard the bitmap of a tab in the background.
    this.#canvas.addEventListener("contextrestored", () => this.#spoilAll());
  }

  /**
   * Reads the element's current size and colours.
   * @param {CardSize} size
   */
  measure(size) {
    this.#size = size;
    this.#deck = new Deck(size, readPalette(this.#element));
    fit(this.#canvas, this.#element.clientWidth, this.#element.clientHeight);
    this.#spoilAll();
  }

  /** Fills the bitmap cache in idle time, one card at a time, so that no move has to. */
  prepare() {
    const deck = this.#deck;
    const jobs = deck.preparations();
    // Safari has no idle callbacks.
    const whenIdle = window.requestIdleCallback ?? requestAnimationFrame;
    const next = () => {
      if (deck !== this.#deck) return;
      jobs.shift()?.();
      if (jobs.length) whenIdle(next);
    };
    whenIdle(next);
  }

  /**
   * Marks a card's current area for repainting in the next frame.
   * @param {Sprite} sprite
   * @param {boolean} [whole] Include the part that other cards cover.
   */
  spoil(sprite, whole = true) {
    const { x, y } = sprite.seenAt;
    const depth = whole ? this.#size.height : this.#depthOf(sprite);
    let box = {
      x: x - 1,
      y: y - CLIP_REACH,
      width: this.#size.width + 2,
      height: CLIP_REACH + depth + 1,
    };
    this.#stale = this.#stale.filter((other) => {
      const joins = Math.abs(other.x - box.x) < box.width / 2 && overlap(other, box);
      if (joins) box = union(other, box);
      return !joins;
    });
    this.#stale.push(box);
    this.animate();
  }

  /** Paint frames for as long as a card moves. */
  animate() {
    this.#frame ||= requestAnimationFrame((now) => {
      this.#frame = 0;
      this.paint(now);
    });
  }

  /** Paint what is stale without waiting for a frame. */
  paint(now = performance.now()) {
    /** @type {Sprite[][]} */
    const [resting, aloft] = [[], []];
    let moving = false;
    for (const sprites of this.#stacks) {
      for (const sprite of sprites) {
        if (sprite.isMoving) this.#advance(sprite, now);
        moving ||= sprite.isMoving;
        if (!sprite.isCarried) (sprite.isAloft ? aloft : resting).push(sprite);
      }
    }
    for (const area of this.#stale.splice(0)) this.#repaint(area, resting.concat(aloft));
    if (moving) this.animate();
  }

  /**
   * @param {Sprite} sprite
   * @param {number} now
   */
  #advance(sprite, now) {
    if (!sprite.hasStarted) return sprite.advance(now);
    const under = sprite.isAloft && this.#stacks[sprite.spot.stack][sprite.spot.index - 1];
    this.spoil(sprite);
    sprite.advance(now);
    this.spoil(sprite);
    if (under && !sprite.isAloft) this.spoil(under);
  }

  /**
   * @param {Box} area
   * @param {Sprite[]} sprites From the lowest to the highest.
   */
  #repaint(area, sprites) {
    const brush = this.#canvas.getContext("2d");
    if (!brush) return;
    const [x, y] = [Math.floor(area.x * devicePixelRatio), Math.floor(area.y * devicePixelRatio)];
    const [width, height] = [
      Math.ceil(area.width * devicePixelRatio),
      Math.ceil(area.height * devicePixelRatio),
    ];
    brush.save();
    brush.beginPath();
    brush.rect(x, y, width, height);
    brush.clip();
    brush.clearRect(x, y, width, height);
    for (const sprite of sprites) {
      const left = sprite.spot.x + sprite.offset.x;
      if (left >= area.x + area.width || left + this.#size.width <= area.x) continue;
      const at = sprite.seenAt;
      const reach = sprite.marks.includes("in-sequence") ? CLIP_REACH : 1;
      const isBelow = at.y - reach >= area.y + area.height;
      if (!isBelow && at.y + this.#depthOf(sprite) + 1 > area.y) this.#paintCard(brush, sprite, at);
    }
    brush.restore();
  }

  /**
   * Paint a group of cards on the layer that follows the pointer.
   * @param {Sprite[]} group
   * @param {Point} corner The group's corner before it was lifted.
   */
  lift(group, corner) {
    const { width, height } = this.#size;
    const foot = group[group.length - 1].spot.y + height;
    fit(this.#carrier, width, foot - corner.y);
    const brush = this.#carrier.getContext("2d");
    if (!brush) return;
    for (const sprite of group) {
      const at = { x: sprite.spot.x - corner.x, y: sprite.spot.y - corner.y };
      this.#paintCard(brush, sprite, at);
    }
  }

  /** @param {Point | null} corner Where the lifted cards are, or null once they are put down. */
  carry(corner) {
    if (this.#carrier.hidden !== !corner) this.#carrier.hidden = !corner;
    if (!corner) return;
    this.#carrier.style.transform = `translate(${Math.round(corner.x)}px,${Math.round(corner.y)}px)`;
  }

  #spoilAll() {
    const { clientWidth: width, clientHeight: height } = this.#element;
    this.#stale = [{ x: 0, y: 0, width, height }];
    this.animate();
  }

  /**
   * The card on top of this one, or null if that card is being dragged away or is still in flight.
   * @param {Sprite} sprite
   */
  #coverOf({ spot, isAloft, isCarried }) {
    const next = this.#stacks[spot.stack][spot.index + 1];
    return next?.isAloft === isAloft && next.isCarried === isCarried ? next : null;
  }

  /**
   * How much of a card's height can be seen, down to the corners of the card on it.
   * @param {Sprite} sprite
   */
  #depthOf(sprite) {
    const { width, height } = this.#size;
    const cover = this.#coverOf(sprite);
    if (!cover || cover.spot.folded || cover.turned < 1) return height;
    const [own, other] = [sprite.seenAt, cover.seenAt];
    if (own.x !== other.x) return height;
    return own.y === other.y
      ? 0
      : Math.min(height, Math.max(0, other.y - own.y) + width * CORNER + 2);
  }

  /**
   * @param {Brush} brush
   * @param {Sprite} sprite
   * @param {Point} at
   */
  #paintCard(brush, sprite, at) {
    const { spot, marks, turned } = sprite;
    const { width, height } = this.#size;
    const depth = this.#depthOf(sprite);
    if (!depth) return;
    const showing =
      spot.folded || (spot.height && this.#coverOf(sprite)) ? spot : { height, folded: false };
    const x = Math.round((at.x + (width * (1 - turned)) / 2) * devicePixelRatio);
    brush.setTransform(turned, 0, 0, 1, x, Math.round(at.y * devicePixelRatio));
    this.#deck.paint(brush, spot.card, marks, showing, depth);
  }
}
