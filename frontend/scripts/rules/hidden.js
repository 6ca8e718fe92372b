// Names face-down cards from a known deal. They never move, so their place identifies them.
import { FACE_DOWN, STOCK } from "./cards.js";
import { placeOf } from "./log.js";
import { shapeOf } from "./shape.js";

/** @import { Position, RuleSet } from "./types.js" */

/**
 * The opening position of a deal.
 * @param {RuleSet} rules
 * @param {string[]} deal
 * @returns {{opening: Position, seen: Record<string, string>}} `seen` is for `fold`.
 */
export function dealt(rules, deal) {
  const { pileSize, reserveSize, hasStock } = shapeOf(rules);
  /** @type {Record<string, string>} */
  const seen = {};
  /** @type {(stack: number | string, cards: string[], down: number) => string[]} */
  const lay = (stack, cards, down) =>
    cards.map((card, height) => {
      if (height >= down) return card;
      seen[placeOf(stack, height)] = card;
      return FACE_DOWN;
    });
  const piles = rules.face_down.map((down, i) =>
    lay(i, deal.slice(i * pileSize, (i + 1) * pileSize), down),
  );
  const reserve = lay(STOCK, deal.slice(piles.length * pileSize), hasStock ? reserveSize : 0);
  return { opening: { piles, reserve, foundations: [] }, seen };
}

/**
 * A position with its face-down cards revealed, except those that are `??` in the deal too.
 * @param {RuleSet} rules
 * @param {Position} position
 * @param {string[]} deal
 * @returns {{position: Position, exposed: string[]}}
 */
export function faceUp(rules, position, deal) {
  const { seen } = dealt(rules, deal);
  /** @type {string[]} */
  const exposed = [];
  /** @type {(cards: string[], stack: number | string) => string[]} */
  const named = (cards, stack) =>
    cards.map((card, height) => {
      const face = card === FACE_DOWN ? (seen[placeOf(stack, height)] ?? card) : card;
      if (face !== card) exposed.push(face);
      return face;
    });
  const [piles, reserve] = [position.piles.map(named), named(position.reserve, STOCK)];
  return { position: { ...position, piles, reserve }, exposed };
}
