// The cards on the table. Updates only the changed parts of the canvas and the DOM outline.
import { FACE_DOWN } from "../rules/cards.js";
import { afterPaint } from "./after-paint.js";
import { foundationsOf, isThin, layOut, reserveOf, spotsOf } from "./layout.js";
import { Outline } from "./outline.js";
import { Picture } from "./picture.js";
import { Sprite } from "./sprite.js";

/** @import { Shape, Spot, Taste } from "./layout.js" */
/** @import { Point } from "./sprite.js" */
/** @typedef {Record<string, string[]>} Marks The cards that have each mark in art/card.js. */

/** @type {(a: string[], b: string[]) => boolean} */
const same = (a, b) => a.length === b.length && a.every((each, i) => each === b[i]);

/**
 * Face-down cards never move, so their place tells them apart.
 * @param {Pick<Spot, "card" | "stack" | "index">} spot
 */
function keyOf({ card, stack, index }) {
  return card === FACE_DOWN ? `${stack}:${index}` : card;
}

/**
 * Whether a card can go from one spot to the other with no repainting before it starts to move.
 * @param {Spot} old
 * @param {Spot} spot
 */
function looksAlike(old, spot) {
  const showsAsMuch = old.height === spot.height && old.step === spot.step;
  const isSame = old.x === spot.x && old.folded === spot.folded && showsAsMuch;
  return old.stack === spot.stack && (old.y !== spot.y || isSame);
}

export class Scene {
  layout;
  /**
   * Each stack's cards.
   * @type {Spot[][]}
   */
  spots = [];
  /** @type {Sprite[][]} */
  #sprites = [];
  /**
   * Each stack's previous cards, so that a move lays out only the stacks that it changes.
   * @type {string[][]}
   */
  #laid = [];
  /** @type {Marks} */
  #marks = {};
  /** @type {number[]} */
  #targets = [];
  #aimedAt = -1;
  /** @type {string[][]} */
  #stackMarks = [];
  /** @type {Set<number>} The stacks whose elements are out of date. */
  #behind = new Set();
  #isHurried = false;
  #isPrepared = false;
  #element;
  #outline;
  #picture;

  /**
   * @param {HTMLElement} element
   * @param {Shape} shape
   * @param {() => void} onDeal
   */
  constructor(element, shape, onDeal) {
    this.layout = layOut(0, 0, shape);
    this.#element = element;
    this.#outline = new Outline(element, onDeal);
    this.#picture = new Picture(element, this.#sprites, this.layout.card);
  }

  /**
   * Runs a pointer handler with DOM changes deferred until after the next paint. Style and layout
   * would otherwise double the time of the frame that shows the response.
   * @param {() => void} answer
   */
  hurry(answer) {
    this.#isHurried = true;
    try {
      answer();
    } finally {
      this.#isHurried = false;
    }
  }

  /** @param {() => void} change A DOM change. Runs now or, inside `hurry`, after the paint. */
  touch(change) {
    if (this.#isHurried) afterPaint(change);
    else change();
  }

  /**
   * Reads the element's current size and colours. The next `draw` uses them.
   * @param {Shape} shape
   * @param {Taste} taste
   */
  measure(shape, taste) {
    this.layout = layOut(this.#element.clientWidth, this.#element.clientHeight, shape, taste);
    const { stacks } = this.layout;
    if (stacks.length !== this.#sprites.length) {
      // Change the array in place, because the picture holds a reference to it.
      this.#sprites.splice(0, Infinity, ...stacks.map(() => []));
      this.#stackMarks = stacks.map(() => []);
      this.spots = [];
      this.#behind.clear();
    }
    this.#laid = [];
    this.#isPrepared = false;
    this.#picture.measure(this.layout.card);
    this.#outline.measure(this.layout);
  }

  /** Paint at once, since a canvas that has been resized is blank. */
  paint() {
    this.#picture.paint();
  }

  /**
   * @param {string[][]} stacks
   * @param {Marks} marks
   * @param {number[]} targets The stacks that take the held cards.
   * @param {boolean} animate
   */
  draw(stacks, marks, targets, animate) {
    const isCarrying = this.#sprites.some((sprites) =>
      sprites.some(({ isCarried, spot }) => isCarried && spot.card === marks.held[0]),
    );
    const changed = [...stacks.keys()].filter((stack) => {
      const dropped = !isCarrying && this.#sprites[stack].at(-1)?.isCarried;
      return dropped || !this.#laid[stack] || !same(stacks[stack], this.#laid[stack]);
    });
    this.#lay(stacks, changed, isCarrying, animate);
    if (!isCarrying) {
      this.#picture.carry(null);
      this.#aimedAt = -1;
    }
    this.#targets = targets;
    this.mark(marks);
    if (!this.#isPrepared && this.#element.classList.contains("playable")) {
      this.#isPrepared = true;
      this.#picture.prepare();
    }
  }

  /**
   * @param {string[][]} stacks
   * @param {number[]} changed
   * @param {boolean} isCarrying
   * @param {boolean} animate
   */
  #lay(stacks, changed, isCarrying, animate) {
    const picture = this.#picture;
    const before = changed.flatMap((stack) => this.#sprites[stack]);
    const leaving = new Map(before.map((sprite) => [keyOf(sprite.spot), sprite]));
    const stockKeys = this.layout.hasStock ? this.#stockKeys(stacks) : null;
    for (const stack of changed) {
      const had = this.#sprites[stack].length;
      this.#laid[stack] = [...stacks[stack]];
      this.spots[stack] = spotsOf(this.layout, stack, stacks[stack]);
      this.#sprites[stack] = this.spots[stack].map((spot) => {
        const key = stockKeys?.get(keyOf(spot)) ?? keyOf(spot);
        const known = leaving.get(key);
        const sprite = known ?? new Sprite(spot, animate && spot.index < had);
        leaving.delete(key);
        if (isCarrying && sprite.isCarried) {
          sprite.spot = spot;
          return sprite;
        }
        const isQuiet =
          known &&
          animate &&
          !sprite.isCarried &&
          !sprite.isMoving &&
          looksAlike(sprite.spot, spot);
        if (!isQuiet) picture.spoil(sprite);
        sprite.settle(spot, animate);
        if (!isQuiet) picture.spoil(sprite);
        return sprite;
      });
      this.#behind.add(stack);
      picture.animate();
    }
    for (const sprite of leaving.values()) picture.spoil(sprite);
  }

  /**
   * A stock card's key changes when it is dealt, undealt or revealed in flight.
   * @param {string[][]} stacks The new stacks.
   * @returns {Map<string, string>} Each such card's old key, by its new key.
   */
  #stockKeys(stacks) {
    const stock = reserveOf(stacks);
    const keys = new Map();
    /** @type {(stack: number, index: number, sprite: Sprite | undefined) => void} */
    const pair = (stack, index, sprite) => {
      const card = stacks[stack][index];
      if (!card || !sprite || (card !== FACE_DOWN && sprite.spot.card !== FACE_DOWN)) return;
      keys.set(keyOf({ card, stack, index }), keyOf(sprite.spot));
    };
    for (let pile = 0; pile < stock; pile++) {
      const [sprites, top] = [this.#sprites[pile], stacks[pile].length - 1];
      const [waiting, last] = [this.#sprites[stock][pile], sprites.at(-1)];
      const growth = stacks[pile].length - sprites.length;
      if (growth === 1 && !stacks[stock].length) pair(pile, top, waiting);
      else if (growth === -1 && !waiting) pair(stock, pile, last);
      else if (!growth && last?.isAloft) pair(pile, top, last);
    }
    return keys;
  }

  /** @param {Marks} marks Marks that are omitted stay unchanged. */
  mark(marks) {
    const all = Object.entries(Object.assign(this.#marks, marks)).filter(
      ([, cards]) => cards.length,
    );
    const reserve = reserveOf(this.#sprites);
    const free = foundationsOf(this.#sprites).find((stack) => !this.#sprites[stack].length);
    this.#sprites.forEach((sprites, stack) => {
      const own = this.#marksOfStack(stack, stack === free);
      if (!same(own, this.#stackMarks[stack])) this.#behind.add(stack);
      this.#stackMarks[stack] = own;
      for (const sprite of sprites) {
        const { spot } = sprite;
        const names = [];
        for (const [name, cards] of all) if (cards.includes(spot.card)) names.push(name);
        if (isThin(this.layout, spot)) names.push("thin");
        if (sprite !== sprites.at(-1)) {
          if (stack === reserve) names.push("beneath");
        } else if (own.includes("target")) names.push(own.includes("aimed") ? "aimed-at" : "taker");
        if (same(names, sprite.marks)) continue;
        sprite.marks = names;
        this.#picture.spoil(sprite, false);
        this.#behind.add(stack);
      }
    });
    if (!this.#behind.size) return;
    if (this.#isHurried) this.#element.ariaBusy = "true";
    this.touch(this.#catchUp);
  }

  /**
   * @param {number} stack
   * @param {boolean} isNextFoundation
   */
  #marksOfStack(stack, isNextFoundation) {
    const marks = isNextFoundation && this.#marks.collectable?.length ? ["awaiting"] : [];
    const reserve = reserveOf(this.#sprites);
    if (!this.#targets.includes(stack) || (stack >= reserve && !isNextFoundation)) return marks;
    const aimed = stack === this.#aimedAt || (stack > reserve && this.#aimedAt > reserve);
    return [...marks, "target", ...(aimed ? ["aimed"] : [])];
  }

  #catchUp = () => {
    for (const stack of this.#behind) {
      this.#outline.draw(this.layout, stack, this.#sprites[stack], this.#stackMarks[stack]);
    }
    this.#behind.clear();
    const sprites = this.#sprites.flat();
    const { classList } = this.#element;
    classList.toggle(
      "crowded",
      sprites.some(({ marks }) => marks.includes("thin")),
    );
    classList.toggle(
      "carrying",
      sprites.some(({ isCarried }) => isCarried),
    );
    this.#element.removeAttribute("aria-busy");
  };

  /**
   * Drags a card and the cards on top of it, so that the group's corner is at a point.
   * @param {string} card
   * @param {Point} corner
   * @param {number} aimedAt The stack on which they would land.
   */
  carry(card, corner, aimedAt) {
    const lead = this.#sprites.flat().find(({ spot }) => spot.card === card);
    if (!lead) return;
    const { stack, index, folded, x, y } = lead.spot;
    const home = { x: folded ? this.layout.stacks[stack].x : x, y };
    const group = this.#sprites[stack].slice(index);
    const lifts = !lead.isCarried;
    if (lifts) for (const sprite of this.#sprites[stack]) this.#picture.spoil(sprite);
    for (const sprite of group) sprite.carry({ x: corner.x - home.x, y: corner.y - home.y });
    if (lifts) {
      this.#picture.lift(group, home);
      this.#behind.add(stack);
    }
    this.#picture.carry(corner);
    if (!lifts && aimedAt === this.#aimedAt) return;
    this.#aimedAt = aimedAt;
    this.mark({});
  }
}
