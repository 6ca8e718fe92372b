// Finds the visible cards that a card could go on or take, even if they are buried.
import { rankOf } from "../rules/cards.js";
import { follows, legalMoves } from "../rules/moves.js";
import { reserveOf } from "./layout.js";

/** @import { RuleSet } from "../rules/types.js" */

/**
 * @param {RuleSet} rules
 * @param {string} card
 * @param {string} under
 */
function goesOn(rules, card, under) {
  if (rankOf(card) + 1 !== rankOf(under)) return false;
  const pair = { piles: [[under], [card]], reserve: [], foundations: [] };
  return legalMoves(rules, pair).includes(`${card}>1`);
}

/**
 * The cards that are already on top of their predecessor in a run.
 * @param {RuleSet} rules
 * @param {string[][]} stacks
 */
export function inSequence(rules, stacks) {
  return stacks
    .slice(0, reserveOf(stacks))
    .flatMap((pile) => pile.filter((card, i) => i && follows(rules.runs, card, pile[i - 1])));
}

/**
 * A card's hosts are those it could go on, and its guests those that could go on it.
 * @param {RuleSet} rules
 * @param {string[][]} stacks
 * @param {string} card
 */
export function relationsOf(rules, stacks, card) {
  const reserve = reserveOf(stacks);
  const inPiles = stacks.slice(0, reserve).flat();
  const takeBacks = rules.take_backs ? stacks.slice(reserve + 1) : [];
  const movers = [...inPiles, ...stacks[reserve], ...takeBacks.flatMap((run) => run.slice(-1))];
  if (!movers.includes(card)) return { hosts: [], guests: [] };
  return {
    hosts: inPiles.filter((other) => goesOn(rules, card, other)),
    guests: movers.filter((other) => goesOn(rules, other, card)),
  };
}
