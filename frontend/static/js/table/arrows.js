// Moves drawn over the table as arrows, from the card to where it would land.
import { FOUNDATIONS } from "./layout.js";

/** @import { Box, Layout, Spot } from "./layout.js" */

/**
 * @typedef {object} MarkedMove
 * @property {string} move A card move or a collection.
 * @property {"good" | "bad"} tone A bad move is dashed too, so that colour is not the only sign.
 */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * A curve that bows downwards, away from the indices, and its head.
 * @param {Box} from
 * @param {Box} to
 * @param {number} bow Sets apart two arrows that share an end.
 */
function arrowPath(from, to, bow) {
  const side = Math.sign(to.x - from.x);
  const x1 = from.x + from.width * (0.5 + side * 0.5);
  const y1 = from.y + from.height * (side ? 0.6 : 1);
  const [x2, y2] = [to.x + to.width / 2, to.y + to.height * 0.75];
  // A steep fall starts straight down, in the gap between two piles.
  const flatness = Math.abs(x2 - x1) / (Math.abs(x2 - x1) + Math.max(1, y2 - y1));
  const cx = x1 + ((x2 - x1) * flatness ** 2) / 2;
  const cy = Math.max(y1, y2) + Math.abs(x2 - x1) * bow;
  const heading = Math.atan2(y2 - cy, x2 - cx);
  const size = Math.max(9, to.width * 0.2);
  /** @param {number} turn */
  const barb = (turn) =>
    `${x2 - size * Math.cos(heading + turn)} ${y2 - size * Math.sin(heading + turn)}`;
  return {
    line: `M${x1} ${y1}Q${cx} ${cy} ${x2} ${y2}`,
    head: `M${barb(0.5)}L${x2} ${y2}L${barb(-0.5)}`,
  };
}

export class Arrows {
  #layer = shape("svg", { class: "move-marks", "aria-hidden": "true" });

  /** @param {HTMLElement} element */
  constructor(element) {
    element.append(this.#layer);
  }

  /**
   * @param {MarkedMove[]} marked
   * @param {Layout} layout
   * @param {Spot[][]} spots
   */
  draw(marked, layout, spots) {
    if (!marked.length && !this.#layer.firstChild) return;
    const { width, height } = layout.card;
    const groups = marked.flatMap(({ move, tone }, i) => {
      const [card, to] = move.split(">");
      const from = spots.flat().find((spot) => spot.card === card);
      const stack = to === "F" ? FOUNDATIONS.find((each) => !spots[each]?.length) : Number(to) - 1;
      if (!from || stack === undefined) return [];
      const { x, y } = spots[stack].at(-1) ?? layout.stacks[stack];
      const target = { x, y, width, height };
      const { line, head } = arrowPath(from, target, 0.12 + i * 0.14);
      const group = shape("g", { class: `move-mark ${tone}`, "data-move": move });
      for (const { x, y, width, height } of [from, target]) {
        group.append(shape("rect", { x, y, width, height, rx: width * 0.075 }));
      }
      group.append(
        shape("path", { class: "casing", d: line + head }),
        shape("path", { class: "line", d: line }),
        shape("path", { d: head }),
      );
      return group;
    });
    this.#layer.replaceChildren(...groups);
  }
}
