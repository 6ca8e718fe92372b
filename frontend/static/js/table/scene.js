// The table's elements, brought into line with a position by touching only what differs.
import { FACE_DOWN } from "../rules/cards.js";
import { readPalette } from "./art/faces.js";
import { FOUNDATIONS, isThin, layOut, PILES, RESERVE, spotsOf } from "./layout.js";
import { Sprite } from "./sprite.js";

/** @import { Spot, Taste } from "./layout.js" */
/** @import { Point } from "./sprite.js" */

/**
 * @typedef {object} Marks
 * @property {string[]} held
 * @property {number[]} targets
 * @property {string[]} collectable
 * @property {string | null} last
 * @property {string[]} movable
 * @property {string[]} inSequence
 */

/** @param {number} stack */
function stackElement(stack) {
  const element = document.createElement("div");
  element.className = "card-stack";
  element.role = "group";
  if (stack < PILES) {
    element.dataset.pile = String(stack + 1);
  } else if (stack === RESERVE) {
    element.dataset.reserve = "";
  } else {
    element.dataset.foundation = String(stack - RESERVE);
  }
  return element;
}

/**
 * @param {number} stack
 * @param {string[]} cards
 */
function stackName(stack, cards) {
  const outside = stack === RESERVE ? "Reserve" : `Foundation ${stack - RESERVE}`;
  const name = stack < PILES ? `Pile ${stack + 1}` : outside;
  if (!cards.length) return `${name}, empty`;
  const down = cards.filter((card) => card === FACE_DOWN).length;
  const size = cards.length === 1 ? "1 card" : `${cards.length} cards`;
  return down ? `${name}, ${down} face down, ${size}` : `${name}, ${size}`;
}

/**
 * Face-down cards never move, so their place tells them apart.
 * @param {Spot} spot
 */
function keyOf({ card, stack, index }) {
  return card === FACE_DOWN ? `${stack}:${index}` : card;
}

export class Scene {
  layout = layOut(0, 0);
  /**
   * Each stack's cards.
   * @type {Spot[][]}
   */
  spots = [];
  /** @type {Map<string, Sprite>} */
  #sprites = new Map();
  #stacks = this.layout.stacks.map((_, stack) => stackElement(stack));
  /**
   * What each stack last showed, so that a move costs only the two that it changes.
   * @type {string[]}
   */
  #drawn = [];
  /**
   * The cards whose bodies are still to be painted ahead of need, or null before that starts.
   * @type {Sprite[] | null}
   */
  #unpainted = null;
  /** One layer for a dragged group, so that a frame costs the same for twenty cards as for one. */
  #carrier = document.createElement("div");
  #element;
  #palette;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.append(this.#stacks[RESERVE], ...this.#stacks.filter((_, stack) => stack !== RESERVE));
    this.#carrier.className = "card-carrier";
    this.#carrier.ariaHidden = "true";
    element.append(this.#carrier);
    this.#palette = readPalette(element);
  }

  /** @param {number} stack */
  stackElement(stack) {
    return this.#stacks[stack];
  }

  /** @param {string} card A face-up one. */
  cardElement(card) {
    return this.#sprites.get(card)?.element;
  }

  /**
   * Take the element's present size and colours. The next `draw` shows them.
   * @param {Taste} taste
   */
  measure(taste) {
    const { clientWidth, clientHeight, style } = this.#element;
    this.#palette = readPalette(this.#element);
    this.layout = layOut(clientWidth, clientHeight, taste);
    this.#drawn = [];
    this.#unpainted = null;
    style.setProperty("--card-width", `${this.layout.card.width}px`);
    style.setProperty("--card-height", `${this.layout.card.height}px`);
    this.layout.stacks.forEach(({ x, y, width, height }, stack) => {
      const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
      Object.assign(this.#stacks[stack].style, box);
    });
  }

  /**
   * @param {string[][]} stacks
   * @param {Marks} marks
   * @param {boolean} animate
   */
  draw(stacks, marks, animate) {
    const named = [marks.held[0], marks.last, ...marks.collectable];
    const free = FOUNDATIONS.find((stack) => !stacks[stack]?.length);
    const changes = stacks.flatMap((cards, stack) => {
      const classes = {
        target: marks.targets.includes(stack) && (stack < PILES || stack === free),
        awaiting: stack === free && marks.collectable.length > 0,
      };
      const marked = named.map((card) => cards.indexOf(card ?? ""));
      const aided = [marks.movable, marks.inSequence].map((some) =>
        some.filter((card) => cards.includes(card)),
      );
      const look = `${cards} ${marked} ${aided.join("/")} ${classes.target} ${classes.awaiting}`;
      if (look === this.#drawn[stack]) return [];
      this.#drawn[stack] = look;
      const before = this.spots[stack] ?? [];
      this.spots[stack] = spotsOf(this.layout, stack, cards);
      return { stack, classes, before };
    });

    if (!marks.held.length) this.#element.classList.toggle("carrying", false);

    const staying = new Set(changes.flatMap(({ stack }) => this.spots[stack].map(keyOf)));
    for (const spot of changes.flatMap(({ before }) => before)) {
      if (!staying.has(keyOf(spot))) this.#spriteOf(spot).remove();
    }
    for (const { stack, classes, before } of changes) {
      const { classList } = this.#stacks[stack];
      this.#stacks[stack].ariaLabel = stackName(stack, stacks[stack]);
      classList.toggle("target", classes.target);
      classList.toggle("awaiting", classes.awaiting);
      classList.toggle("aimed", false);
      for (const spot of this.spots[stack]) {
        this.#drawCard(spot, before[spot.index], marks, animate);
      }
    }
    const crowded = this.spots.some((spots) => spots.some((spot) => isThin(this.layout, spot)));
    this.#element.classList.toggle("crowded", crowded);
    if (!this.#unpainted && this.#sprites.size && this.#element.classList.contains("playable")) {
      this.#unpainted = [...this.#sprites.values()];
      this.#paintAhead(this.#unpainted);
    }
  }

  /**
   * One card at a time, in spare moments, so that the move that uncovers it need not paint it.
   * @param {Sprite[]} sprites
   */
  #paintAhead(sprites) {
    if (sprites !== this.#unpainted || !sprites.length) return;
    // Safari has no idle callbacks.
    (window.requestIdleCallback ?? requestAnimationFrame)(() => {
      sprites.pop()?.prepare(this.layout.card, this.#palette);
      this.#paintAhead(sprites);
    });
  }

  /**
   * @param {Spot} spot
   * @param {Spot | undefined} before What lay in that place.
   * @param {Marks} marks
   * @param {boolean} animate
   */
  #drawCard(spot, before, marks, animate) {
    const sprite = this.#spriteOf(spot);
    const { element } = sprite;
    const parent = this.#stacks[spot.stack];
    const present = parent.children[spot.index] ?? null;
    if (present !== element) parent.insertBefore(element, present);
    const held = marks.held.includes(spot.card);
    const turns = !sprite.spot && before !== undefined;
    sprite.dress(this.layout.card, this.#palette, spot, animate);
    if (!(held && sprite.isCarried)) sprite.settle(spot, this.layout.stacks[spot.stack], animate);
    if (turns && animate) sprite.turn();
    sprite.mark("thin", isThin(this.layout, spot));
    sprite.mark("held", held);
    sprite.aid(marks.movable.includes(spot.card), marks.inSequence.includes(spot.card));
    sprite.mark("collectable", marks.collectable.includes(spot.card));
    sprite.mark("last-moved", marks.last === spot.card);
  }

  /**
   * Carry a group of cards, as they lay, with the first one's corner at a point.
   * @param {string[]} group
   * @param {Point} corner
   * @param {number} aimedAt The stack on which they would land.
   */
  carry(group, { x, y }, aimedAt) {
    const lead = this.#sprites.get(group[0])?.spot;
    if (!lead) return;
    this.#element.classList.toggle("carrying", true);
    const { card } = this.layout;
    const under = this.spots[lead.stack][lead.index - 1];
    const whole = { height: card.height, folded: false };
    if (under && !under.folded) this.#spriteOf(under).dress(card, this.#palette, whole, false);
    const left = lead.folded ? this.layout.stacks[lead.stack].x : lead.x;
    this.#drawn[lead.stack] = "";
    for (const spot of this.spots[lead.stack].slice(lead.index)) {
      this.#spriteOf(spot).carry(this.#carrier, { x, y }, { x: spot.x - left, y: spot.y - lead.y });
    }
    this.#carrier.style.transform = `translate(${Math.round(x)}px,${Math.round(y)}px)`;
    this.#stacks.forEach((element, stack) => {
      const aimed = stack === aimedAt || (stack > RESERVE && aimedAt > RESERVE);
      element.classList.toggle("aimed", aimed && element.classList.contains("target"));
    });
  }

  /** @param {Spot} spot */
  #spriteOf(spot) {
    const key = keyOf(spot);
    const known = this.#sprites.get(key);
    if (known) return known;
    const sprite = new Sprite(spot.card);
    this.#sprites.set(key, sprite);
    if (this.#unpainted?.push(sprite) === 1) this.#paintAhead(this.#unpainted);
    return sprite;
  }
}
