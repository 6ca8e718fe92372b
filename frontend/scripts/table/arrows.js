// Draws arrows for moves, and outlines around marked cards, over the table.
import { STOCK } from "../rules/cards.js";
import { foundationsOf, reserveOf } from "./layout.js";

/** @import { Box, Layout, Spot } from "./layout.js" */
/** @import { Point } from "./sprite.js" */

/**
 * @typedef {object} MarkedMove
 * @property {string} move A card move, a collection or `stock`.
 * @property {"good" | "bad"} tone A bad move is dashed too, so that colour is not the only sign.
 */

/** @typedef {MarkedMove | {card: string, tone: MarkedMove["tone"]}} Mark */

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
 * The corners of an arrow's path. The path runs between piles and avoids every card's index.
 * @param {Layout} layout
 * @param {Spot[][]} spots
 * @param {Spot} from
 * @param {Box & {stack: number}} to
 * @param {number} lane An offset that separates arrows whose paths overlap.
 * @returns {Point[]}
 */
function route({ card, gap, stacks, wide }, spots, from, to, lane) {
  const reserve = reserveOf(stacks);
  /** @param {{y: number}} box */
  const body = ({ y }) => y + card.strip + (card.height - card.strip) * 0.4;
  const side = Math.sign(to.x - from.x) || (to.x > stacks[0].x ? -1 : 1);
  const middle = to.x + to.width / 2;
  const { x: left, width } = from.folded ? stacks[from.stack] : from;
  const edge = left + (side > 0 ? width : 0);
  const out = edge + (side * gap) / 2;
  const y = from.height < card.height ? from.y + from.height / 2 : body(from);
  const passed = stacks
    .slice(0, reserve)
    .flatMap(({ x }, pile) =>
      (x + card.width / 2 - out) * (middle - x - card.width / 2) > 0 ? spots[pile].slice(-1) : [],
    );
  const overhead = !wide && Math.max(from.stack, to.stack) >= reserve;
  const below = Math.max(y, body(to), ...passed.map(body));
  const across = (overhead ? body(stacks[reserve]) : below) + lane * card.height * 0.16;
  const way = [
    { x: edge, y },
    { x: out, y },
    { x: out, y: across },
  ];
  if (to.stack < reserve && across > body(to) + card.height / 3) {
    return [...way, { x: middle, y: across }, { x: middle, y: body(to) }];
  }
  const inward = middle - (Math.sign(middle - out) * (to.width + gap)) / 2;
  const level = Math.abs(across - body(to)) <= card.height / 3 ? across : body(to);
  return [...way, { x: inward, y: across }, { x: inward, y: level }, { x: middle, y: level }];
}

/**
 * SVG paths for a line with rounded corners and for its arrowhead.
 * @param {Point[]} corners
 * @param {number} size The size of the arrowhead.
 */
function arrowPath(corners, size) {
  /** @type {(a: Point, b: Point) => number} */
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  /** @type {(corner: Point, next: Point) => string} */
  const near = (corner, next) => {
    const share = Math.min(0.5, size / apart(corner, next));
    return `${corner.x + (next.x - corner.x) * share} ${corner.y + (next.y - corner.y) * share}`;
  };
  const points = corners.filter((point, i) => !i || apart(point, corners[i - 1]) > 0.5);
  const bends = points
    .slice(1, -1)
    .map((p, i) => `L${near(p, points[i])}Q${p.x} ${p.y} ${near(p, points[i + 2])}`);
  const [before, { x, y }] = points.slice(-2);
  const heading = Math.atan2(y - before.y, x - before.x);
  /** @param {number} turn */
  const barb = (turn) =>
    `${x - size * Math.cos(heading + turn)} ${y - size * Math.sin(heading + turn)}`;
  return {
    line: `M${points[0].x} ${points[0].y}${bends.join("")}L${x} ${y}`,
    head: `M${barb(0.6)}L${x} ${y}L${barb(-0.6)}`,
  };
}

/** @param {Box} box */
function frame({ x, y, width, height }, rx = width * 0.075) {
  return shape("rect", { x, y, width, height, rx });
}

/**
 * @param {Layout} layout
 * @param {Point[]} corners
 */
function arrow({ card }, corners) {
  const { line, head } = arrowPath(corners, Math.max(8, card.width * 0.2));
  return [
    shape("path", { class: "casing", d: line + head }),
    shape("path", { class: "line", d: line }),
    shape("path", { d: head }),
  ];
}

/**
 * Outlines the stock, with a short arrow on each pile that gets a card. Full arrows would cross.
 * @param {Layout} layout
 * @param {Spot[][]} spots
 * @param {Mark["tone"]} tone
 */
function stockMark(layout, spots, tone) {
  const { card, stacks } = layout;
  const stock = reserveOf(stacks);
  const arrows = (spots[stock] ?? []).flatMap((_, pile) => {
    const x = stacks[pile].x + card.width / 2;
    const { y } = spots[pile].at(-1) ?? stacks[pile];
    return arrow(layout, [
      { x, y: y + card.strip },
      { x, y: y + card.height * 0.85 },
    ]);
  });
  const group = shape("g", { class: `move-mark ${tone}`, "data-move": STOCK });
  // Draw outside the cards, because a bad move's outline would not show on their red backs.
  const { x, y, width, height } = stacks[stock];
  const around = { x: x - 2, y: y - 2, width: width + 4, height: height + 4 };
  group.append(frame(around, card.width * 0.1), ...arrows);
  return arrows.length ? group : [];
}

export class Arrows {
  #layer = shape("svg", { class: "move-marks", "aria-hidden": "true" });

  /** @param {HTMLElement} element */
  constructor(element) {
    element.append(this.#layer);
  }

  /**
   * @param {Mark[]} marks
   * @param {Layout} layout
   * @param {Spot[][]} spots
   */
  draw(marks, layout, spots) {
    if (!marks.length && !this.#layer.firstChild) return;
    const { width, height } = layout.card;
    let lane = 0;
    const groups = marks.flatMap((mark) => {
      const named = "move" in mark ? mark.move : mark.card;
      if (named === STOCK) return stockMark(layout, spots, mark.tone);
      const [card, to] = named.split(">");
      const from = spots.flat().find((spot) => spot.card === card);
      const free = foundationsOf(layout.stacks).find((each) => !spots[each]?.length);
      const stack = to === "F" ? free : Number(to) - 1;
      if (!from || stack === undefined) return [];
      const label = to ? "data-move" : "data-marked";
      const group = shape("g", { class: `move-mark ${mark.tone}`, [label]: named });
      group.append(frame(from));
      if (!to) return group;
      const { x, y } = spots[stack].at(-1) ?? layout.stacks[stack];
      const target = { x, y, width, height, stack };
      group.append(frame(target), ...arrow(layout, route(layout, spots, from, target, lane++)));
      return group;
    });
    this.#layer.replaceChildren(...groups);
  }
}
