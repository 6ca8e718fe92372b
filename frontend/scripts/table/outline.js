// The table's DOM: an empty, labelled box over the visible part of each card, for screen readers,
// mouse cursors and scripts. These elements paint only the outlines of the stacks.
import { cardName, FACE_DOWN } from "../rules/cards.js";
import { reserveOf } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/** @import { Sprite } from "./sprite.js" */

/** @type {Record<string, string>} */
const DESCRIPTIONS = { movable: "Can move.", "in-sequence": "In sequence." };

/**
 * @param {number} stack
 * @param {number} reserve
 */
function stackElement(stack, reserve) {
  const element = document.createElement("div");
  element.className = "card-stack";
  element.role = "group";
  if (stack < reserve) {
    element.dataset.pile = String(stack + 1);
  } else if (stack === reserve) {
    element.dataset.reserve = "";
  } else {
    element.dataset.foundation = String(stack - reserve);
  }
  return element;
}

/**
 * @param {Layout} layout
 * @param {number} stack
 * @param {string[]} cards
 */
function stackName({ stacks, hasStock }, stack, cards) {
  const reserve = reserveOf(stacks);
  let name = hasStock ? "Stock" : "Reserve";
  if (stack < reserve) name = `Pile ${stack + 1}`;
  else if (stack > reserve) name = `Foundation ${stack - reserve}`;
  if (!cards.length) return `${name}, empty`;
  const down = cards.filter((card) => card === FACE_DOWN).length;
  const size = cards.length === 1 ? "1 card" : `${cards.length} cards`;
  return down ? `${name}, ${down} face down, ${size}` : `${name}, ${size}`;
}

/**
 * Writing an attribute has a cost even when it changes nothing.
 * @param {Element} element
 * @param {Record<string, string>} attributes An empty value removes the attribute.
 */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (!value) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** @type {(x: number, y: number, box: {width: number, height: number}) => object} */
const placed = (x, y, { width, height }) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

export class Outline {
  /** @type {WeakMap<Sprite, HTMLElement>} */
  #cards = new WeakMap();
  #element;
  /** @type {HTMLElement[]} */
  #stacks = [];
  /** The stock's label. It takes no focus, since the table is one tab stop with its own keys. */
  #deal = document.createElement("div");

  /**
   * @param {HTMLElement} element
   * @param {() => void} onDeal
   */
  constructor(element, onDeal) {
    this.#element = element;
    Object.assign(this.#deal, { className: "deal-stock", role: "button", textContent: "Deal" });
    this.#deal.ariaLabel = "Deal the stock";
    // Handle only screen readers' clicks, which have no pointer. pointer.js handles the rest.
    this.#deal.addEventListener("click", ({ detail }) => detail || onDeal());
  }

  /** @param {Layout} layout */
  measure({ card, stacks, hasStock }) {
    const reserve = reserveOf(stacks);
    if (stacks.length !== this.#stacks.length) {
      for (const stack of this.#stacks) stack.remove();
      this.#stacks = stacks.map((_, stack) => stackElement(stack, reserve));
      const others = this.#stacks.filter((_, stack) => stack !== reserve);
      this.#element.prepend(this.#stacks[reserve], ...others);
    }
    if (hasStock) {
      const { x, y, width, height } = stacks[reserve];
      Object.assign(this.#deal.style, { left: `${x + width / 2}px`, top: `${y + height}px` });
      this.#stacks[reserve].after(this.#deal);
    } else this.#deal.remove();
    this.#element.style.setProperty("--card-width", `${card.width}px`);
    this.#element.style.setProperty("--card-height", `${card.height}px`);
    stacks.forEach((box, stack) => {
      Object.assign(this.#stacks[stack].style, placed(box.x, box.y, box));
    });
  }

  /**
   * @param {Layout} layout
   * @param {number} stack
   * @param {Sprite[]} sprites
   * @param {string[]} marks The marks of the stack itself.
   */
  draw(layout, stack, sprites, marks) {
    const [parent, box] = [this.#stacks[stack], layout.stacks[stack]];
    const cards = sprites.map(({ spot }) => spot.card);
    set(parent, {
      class: ["card-stack", ...marks].join(" "),
      "aria-label": stackName(layout, stack, cards),
    });
    sprites.forEach((sprite, index) => {
      const element = this.#cardElement(sprite, box);
      const present = parent.children[index] ?? null;
      if (present !== element) parent.insertBefore(element, present);
    });
    while (parent.children.length > sprites.length) parent.lastElementChild?.remove();
  }

  /**
   * @param {Sprite} sprite
   * @param {{x: number, y: number}} corner The corner of the card's stack.
   */
  #cardElement(sprite, corner) {
    const { spot, marks, isCarried } = sprite;
    const element = this.#cards.get(sprite) ?? document.createElement("div");
    this.#cards.set(sprite, element);
    set(element, {
      class: ["playing-card", ...marks, ...(isCarried ? ["carried"] : [])].join(" "),
      role: "img",
      "data-card": spot.card === FACE_DOWN ? "" : spot.card,
      "aria-label": cardName(spot.card) + (marks.includes("exposed") ? ", face down" : ""),
      "aria-description": marks.flatMap((mark) => DESCRIPTIONS[mark] ?? []).join(" "),
    });
    Object.assign(element.style, placed(spot.x - corner.x, spot.y - corner.y, spot));
    return element;
  }
}
