/** Cards written as they look on the table, which is shorter and easier to find than a name. */

import { cardName, DECK } from "../rules/cards.js";

/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const BY_NAME = new Map(DECK.map((card) => [cardName(card), card]));
const NAMES = new RegExp(`(${[...BY_NAME.keys()].join("|")})`);

/**
 * `7♥`. The variation selector keeps a phone from drawing the suit as an emoji.
 * @param {string} card
 */
export const shortName = ([rank, suit]) => `${rank === "T" ? 10 : rank}${SUITS[suit]}\ufe0e`;

/**
 * The text with each card's name shortened. A screen reader still hears the name.
 * @param {string} text
 */
export function withShortNames(text) {
  return text.split(NAMES).map((part) => {
    const card = BY_NAME.get(part);
    if (!card) return part;
    const chip = Object.assign(document.createElement("b"), { role: "img", ariaLabel: part });
    chip.dataset.suit = card[1];
    chip.className = "card-name";
    chip.append(shortName(card));
    return chip;
  });
}
