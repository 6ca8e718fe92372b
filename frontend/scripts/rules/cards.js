export const FACE_DOWN = "??";
export const KING = 13;
/** The entry that deals the stock. */
export const STOCK = "stock";

const RANKS = "A23456789TJQK";
export const DECK = [..."SHCD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/**
 * From 1 for an Ace to 13 for a King. A face-down card has none, so every comparison fails.
 * @param {string} card
 */
export function rankOf(card) {
  return RANKS.indexOf(card.charAt(0)) + 1 || Number.NaN;
}

/** @param {string} card */
export function suitOf(card) {
  return card.charAt(1);
}

/**
 * "7H" is "7 of hearts".
 * @param {string} card
 */
export function cardName(card) {
  if (card === FACE_DOWN) return "face-down card";
  const rank = card.charAt(0);
  return `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suitOf(card)]}`;
}
