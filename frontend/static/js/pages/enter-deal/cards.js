/** A deal being entered: a list of words, each a card, a gap or a slip. `CardsForm` is the judge. */

import { cardName, DECK, FACE_DOWN } from "../../rules/cards.js";

export const GAP = FACE_DOWN;
export const PILE_SIZE = 5;
export const PILES = 10;

const LABEL = /^\s*(?:(TALON|RESERVE|STOCK)|DEAL|ROWS|(?:PILE ?)?(\d{0,2})) ?:/;

/**
 * The words of each line, as games/engine/typed_deals.py has them. "10♥, qs" is TH and QS.
 * @param {string} text
 */
function groupsOf(text) {
  const spelled = text
    .normalize("NFKC")
    .replace(/\ufe0e|\ufe0f|\u200b|\ufeff/g, "")
    .replace(/[♠♥♦♣♤♡♢♧]/g, (suit) => "SHDCSHDC".charAt("♠♥♦♣♤♡♢♧".indexOf(suit)))
    .toUpperCase()
    .replace(/<([^\s<>]{2,4})>/g, " $1 ")
    .replace(/\b10(?=[CDHS])/g, "T");
  /** @param {string} line */
  const words = (line) => line.split(/[\s,;]+/).filter(Boolean);
  const groups = spelled.split(/[\r\n]/).map((line) => {
    const [label = "", reserve, pile] = LABEL.exec(line) ?? [];
    const rest = line.slice(label.length);
    const isPiles = Boolean(pile) || words(rest.split(/[,;]/)[0]).length === PILE_SIZE;
    return { cards: words(rest), isReserve: Boolean(reserve), isPiles };
  });
  return groups.filter(({ cards }) => cards.length);
}

/**
 * In the order of a deal.
 * @param {string} text
 */
export function readCards(text) {
  const rows = /^\s*rows ?:/i.test(text) && inRows(text);
  if (rows) return rows;
  const groups = groupsOf(text);
  const lengths = groups.map(({ cards }) => cards.length).join("");
  if (lengths === `2${String(PILE_SIZE).repeat(PILES)}`) groups[0].isReserve = true;
  const piles = groups.flatMap(({ cards, isReserve }) => (isReserve ? [] : cards));
  const reserve = groups.flatMap(({ cards, isReserve }) => (isReserve ? cards : []));
  const gaps = DECK.slice(piles.length, PILES * PILE_SIZE).map(() => GAP);
  return trimmed([...piles, ...gaps, ...reserve]);
}

/**
 * The other reading, if the text could be the table's five rows.
 * @param {string} text
 */
export function inRows(text) {
  const groups = groupsOf(text);
  const rows = groups.filter(({ cards, isPiles }) => cards.length === PILES && !isPiles);
  const reserve = groups.find(({ cards }) => cards.length === 2);
  if (!reserve || rows.length !== PILE_SIZE || groups.length !== PILE_SIZE + 1) return null;
  const piles = rows[0].cards.flatMap((_, pile) => rows.map(({ cards }) => cards[pile]));
  return [...piles, ...reserve.cards];
}

/**
 * Two piles to a line.
 * @param {string[]} cards
 */
export function writeCards(cards) {
  /** @param {number} place */
  const after = (place) => ((place + 1) % PILE_SIZE ? " " : (place + 1) % 2 ? ", " : "\n");
  return cards.map((card, place) => card + after(place)).join("");
}

/** @param {string[]} cards */
function trimmed(cards) {
  const kept = [...cards];
  while (kept.at(-1) === GAP) kept.pop();
  return kept;
}

/**
 * At least 52 places, with gaps in those that are not yet filled.
 * @param {string[]} cards
 */
function padded(cards) {
  return [...cards, ...DECK.slice(cards.length).map(() => GAP)];
}

/**
 * Every place. When only one card is left out, it fills the gap.
 * @param {string[]} cards
 */
export function withLastCard(cards) {
  const places = padded(cards);
  const [last, ...others] = DECK.filter((card) => !cards.includes(card));
  const gap = firstGap(cards);
  if (last && !others.length && gap !== null) places[gap] = last;
  return places;
}

/**
 * @param {string[]} cards
 * @returns {number | null} The first gap from this place on, or else the first of all.
 */
export function firstGap(cards, from = 0) {
  const places = padded(cards).slice(0, DECK.length);
  return [places.indexOf(GAP, from), places.indexOf(GAP)].find((gap) => gap >= 0) ?? null;
}

/**
 * A card that lies elsewhere changes places with what was here, so picking never doubles one.
 * @param {string[]} cards
 * @param {number} place
 * @param {string} card
 */
export function put(cards, place, card) {
  const places = padded(cards);
  const [old, from] = [places[place] ?? GAP, places.indexOf(card)];
  if (from >= 0 && old !== card) places[from] = isFaulty(cards, place) ? GAP : old;
  places[place] = card;
  return trimmed(places);
}

/**
 * The later cards move on by one, as far as the next gap.
 * @param {string[]} cards
 * @param {number} place
 */
export function insertGap(cards, place) {
  const places = [...cards];
  if (places.includes(GAP, place)) places.splice(places.indexOf(GAP, place), 1);
  places.splice(place, 0, GAP);
  return trimmed(places);
}

/**
 * @param {string[]} cards
 * @param {number} place
 */
export function remove(cards, place) {
  return trimmed(cards.filter((_, index) => index !== place));
}

/**
 * Whether the word here is no card, or a card that lies elsewhere too.
 * @param {string[]} cards
 * @param {number} place
 */
export function isFaulty(cards, place) {
  const card = cards[place] ?? GAP;
  return card !== GAP && (!DECK.includes(card) || cards.indexOf(card) !== cards.lastIndexOf(card));
}

/**
 * @param {string[]} cards
 * @returns {string | null} The first thing that is wrong, in words.
 */
export function faultOf(cards) {
  const card = cards.find((_, place) => isFaulty(cards, place));
  if (card && DECK.includes(card)) return `The ${cardName(card)} is there more than once.`;
  if (cards.some((word) => /\p{Cc}/u.test(word))) return "The text holds a control character.";
  if (card) return `“${card.slice(0, 12)}” is not a card.`;
  return cards.length > DECK.length ? "The cards run past the reserve. Remove a gap." : null;
}

/** @param {number} place */
export function placeName(place) {
  const pile = Math.floor(place / PILE_SIZE) + 1;
  return `${pile > PILES ? "Reserve" : `Pile ${pile}`}, card ${(place % PILE_SIZE) + 1}`;
}
