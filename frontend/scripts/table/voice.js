// Describes the table in words, for screen readers.

import { count } from "../lib/format.js";
import { cardName, FACE_DOWN } from "../rules/cards.js";
import { afterPaint } from "./after-paint.js";
import { reserveOf } from "./layout.js";

/** @import { Table } from "./table.js" */

const KEPT_LINES = 6;

/** A live region. Each message is a new element, so that a repeated message is read again. */
export class Voice {
  #element = document.createElement("div");

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.#element.className = "unseen";
    this.#element.role = "log";
    this.#element.ariaLive = "polite";
    this.#element.ariaLabel = "Announcements";
    parent.append(this.#element);
  }

  /** @param {string} text */
  say(text) {
    if (!text) return;
    const line = document.createElement("p");
    line.textContent = text;
    afterPaint(() => {
      this.#element.append(line);
      if (this.#element.children.length > KEPT_LINES) this.#element.firstChild?.remove();
    });
  }
}

/**
 * @param {Table} table
 * @param {number} stack
 */
export function stackName({ stacks, hasStock }, stack) {
  const reserve = reserveOf(stacks);
  if (stack < reserve) return `pile ${stack + 1}`;
  if (stack > reserve) return `foundation ${stack - reserve}`;
  return hasStock ? "the stock" : "the reserve";
}

/** @param {string} text */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/**
 * `7 of hearts: pile 3, under 2 cards.`
 * @param {Table} table
 * @param {string} card
 */
export function whereIs(table, card) {
  const { stacks } = table;
  const stack = stacks.findIndex((cards) => cards.includes(card));
  if (stack < 0) return `${cardName(card)}: face down.`;
  const above = stacks[stack].length - 1 - stacks[stack].indexOf(card);
  const depth = above ? `under ${count(above, "card")}` : "on top";
  return `${cardName(card)}: ${stackName(table, stack)}, ${depth}.`;
}

/**
 * A stack's cards, from bottom to top.
 * @param {Table} table
 * @param {number} stack
 */
export function readStack(table, stack) {
  const { stacks } = table;
  const names = stacks[stack].filter((card) => card !== FACE_DOWN).map(cardName);
  const down = stacks[stack].length - names.length;
  if (down) names.unshift(`${down} face down`);
  return sentence(`${stackName(table, stack)}: ${names.join(", ") || "empty"}`);
}

/**
 * The top card of each pile and of the reserve, or the whole stock.
 * @param {Table} table
 */
export function readTops(table) {
  const reserve = reserveOf(table.stacks);
  const tops = table.stacks.slice(0, reserve + 1).map((cards, stack) => {
    if (stack === reserve && table.hasStock) return readStack(table, stack);
    const top = cards.at(-1);
    return sentence(`${stackName(table, stack)}: ${top ? cardName(top) : "empty"}`);
  });
  return tops.join(" ");
}
