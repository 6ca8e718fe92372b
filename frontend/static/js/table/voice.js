// The table in words, for whoever can't see it.

import { count } from "../lib/format.js";
import { cardName, FACE_DOWN } from "../rules/cards.js";
import { afterPaint } from "./after-paint.js";
import { PILES, RESERVE } from "./layout.js";

const KEPT_LINES = 6;

/** A live region. Each remark is a new line, so that the same words twice are heard twice. */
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

/** @param {number} stack */
export function stackName(stack) {
  if (stack < PILES) return `pile ${stack + 1}`;
  return stack === RESERVE ? "the reserve" : `foundation ${stack - RESERVE}`;
}

/** @param {string} text */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/**
 * `7 of hearts: pile 3, under 2 cards.`
 * @param {string[][]} stacks
 * @param {string} card
 */
export function whereIs(stacks, card) {
  const stack = stacks.findIndex((cards) => cards.includes(card));
  if (stack < 0) return `${cardName(card)}: face down.`;
  const above = stacks[stack].length - 1 - stacks[stack].indexOf(card);
  const depth = above ? `under ${count(above, "card")}` : "on top";
  return `${cardName(card)}: ${stackName(stack)}, ${depth}.`;
}

/**
 * A stack's cards, from bottom to top.
 * @param {string[][]} stacks
 * @param {number} stack
 */
export function readStack(stacks, stack) {
  const names = stacks[stack].filter((card) => card !== FACE_DOWN).map(cardName);
  const down = stacks[stack].length - names.length;
  if (down) names.unshift(`${down} face down`);
  return sentence(`${stackName(stack)}: ${names.join(", ") || "empty"}`);
}

/**
 * The top card of each pile and of the reserve.
 * @param {string[][]} stacks
 */
export function readTops(stacks) {
  const tops = stacks.slice(0, RESERVE + 1).map((cards, stack) => {
    const top = cards.at(-1);
    return sentence(`${stackName(stack)}: ${top ? cardName(top) : "empty"}`);
  });
  return tops.join(" ");
}
