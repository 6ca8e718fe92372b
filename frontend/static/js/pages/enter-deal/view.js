/** Draws the picker: the deal's 52 places, and the deck to fill them from. */

import { find } from "../../lib/dom.js";
import { cardName, DECK } from "../../rules/cards.js";
import { indexOf } from "../../table/art/index.js";
import { GAP, isFaulty, PILE_SIZE, PILES, placeName, withLastCard } from "./cards.js";

/**
 * These are left out of the tab order, which they would lengthen by 104 stops: keys can type.
 * @param {() => void} onClick
 */
function cardButton(onClick) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "picker-card";
  button.tabIndex = -1;
  button.addEventListener("click", onClick);
  return button;
}

export class PickerView {
  #places;
  #deck;

  /**
   * @param {HTMLElement} root
   * @param {{onPlace: (place: number) => void, onCard: (card: string) => void}} listener
   */
  constructor(root, { onPlace, onCard }) {
    this.#places = DECK.map((_, place) => cardButton(() => onPlace(place)));
    for (let pile = 0; pile <= PILES; pile++) {
      const column = document.createElement("div");
      const places = this.#places.slice(pile * PILE_SIZE, (pile + 1) * PILE_SIZE);
      column.append(pile < PILES ? String(pile + 1) : "Res.", ...places);
      find(root, "[data-places]").append(column);
    }
    this.#deck = new Map(DECK.map((card) => [card, cardButton(() => onCard(card))]));
    for (const [card, button] of this.#deck) button.append(indexOf(card));
    find(root, "[data-deck]").append(...this.#deck.values());
    root.hidden = false;
  }

  /**
   * @param {string[]} cards
   * @param {number | null} chosen The place that the next card goes to.
   */
  draw(cards, chosen) {
    const shown = withLastCard(cards);
    for (const [place, button] of this.#places.entries()) {
      const card = shown[place] ?? GAP;
      const isCard = DECK.includes(card);
      const name = isCard ? cardName(card) : card === GAP ? "empty" : "not a card";
      const label = `${placeName(place)}: ${name}`;
      if (button.getAttribute("aria-label") !== label) {
        button.setAttribute("aria-label", label);
        button.replaceChildren(isCard ? indexOf(card) : card === GAP ? "" : "?");
      }
      button.setAttribute("aria-current", String(place === chosen));
      button.classList.toggle("gap", card === GAP);
      button.classList.toggle("faulty", isFaulty(cards, place));
    }
    for (const [card, button] of this.#deck) {
      const used = shown.includes(card);
      button.classList.toggle("used", used);
      button.setAttribute("aria-label", `${cardName(card)}${used ? ", entered" : ""}`);
    }
  }
}
