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

/** How far an arrow's control point lies from the straight line, as a share of its length. */
const SAG = 0.18;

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
 * The start, control point and end of a move's arrow. The arrow leaves the card by its nearer
 * edge, sags a little, and ends on the target below its index.
 * @param {Layout} layout
 * @param {Box} from
 * @param {Box} to
 * @returns {Point[]}
 */
function curve({ card }, from, to) {
  const below = card.strip + (card.height - card.strip) * 0.45;
  const end = { x: to.x + to.width / 2, y: to.y + below };
  const start = {
    x: from.x + (to.x < from.x ? 0 : from.width),
    y: from.y + (from.height < card.height ? from.height / 2 : below),
  };
  const [across, down] = [end.x - start.x, end.y - start.y];
  const sag = SAG * (to.x < from.x ? -1 : 1);
  const control = { x: start.x + across / 2 - down * sag, y: start.y + down / 2 + across * sag };
  return [start, control, end];
}

/** @param {Box} box */
function frame({ x, y, width, height }, rx = width * 0.075) {
  return shape("rect", { x, y, width, height, rx });
}

/**
 * @param {Layout} layout
 * @param {Point[]} points The start, the control point and the end.
 */
function arrow({ card }, [start, control, { x, y }]) {
  const size = Math.max(8, card.width * 0.2);
  const heading = Math.atan2(y - control.y, x - control.x);
  /** @param {number} turn */
  const barb = (turn) =>
    `${x - size * Math.cos(heading + turn)} ${y - size * Math.sin(heading + turn)}`;
  const line = `M${start.x} ${start.y}Q${control.x} ${control.y} ${x} ${y}`;
  const head = `M${barb(0.55)}L${x} ${y}L${barb(-0.55)}`;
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
      const target = { x, y, width, height };
      group.append(frame(target), ...arrow(layout, curve(layout, from, target)));
      return group;
    });
    this.#layer.replaceChildren(...groups);
  }
}
