// A game is a fold of its move log.
import { FACE_DOWN, STOCK } from "./cards.js";
import { apply, statusOf } from "./moves.js";

/** @import { Entry, Folded, Position, RuleSet } from "./types.js" */

/**
 * @param {RuleSet} rules
 * @param {Position} opening
 * @param {Folded["seen"]} seen
 * @returns {Folded}
 */
function start(rules, opening, seen) {
  return {
    position: opening,
    status: statusOf(rules, opening),
    moves: 0,
    canUndo: false,
    lastMove: null,
    redo: null,
    opening,
    before: null,
    undone: [],
    seen,
  };
}

/**
 * The key of a face-down card's place. A card seen there once can be turned without the server.
 * @param {number | string} stack A pile, counted from 0, or `STOCK`.
 * @param {number} height
 */
export function placeOf(stack, height) {
  return `${stack}:${height}`;
}

/**
 * @param {RuleSet} rules
 * @param {Folded} folded
 * @param {Entry} entry
 */
function dealStock(rules, { position, seen }, { move, turned = [] }) {
  const places = position.reserve.map((_, i) => placeOf(STOCK, i));
  // While a pile's top card awaits turning, covering it with a known card would hide that fact.
  const isWaiting = position.piles.some((pile) => pile.at(-1) === FACE_DOWN);
  const faces = turned.length || isWaiting ? turned : places.map((place) => seen[place]);
  const learnt = Object.fromEntries(turned.map((card, i) => [places[i], card]));
  return { position: apply(rules, position, move, faces), seen: { ...seen, ...learnt } };
}

/**
 * @param {RuleSet} rules
 * @param {Folded} folded
 * @param {Entry} entry
 */
function playAndTurn(rules, folded, { move, turned = [] }) {
  const position = apply(rules, folded.position, move, turned);
  const seen = { ...folded.seen };
  position.piles.forEach((pile, i) => {
    const top = pile.length - 1;
    const [was, place] = [folded.position.piles[i], placeOf(i, top)];
    // A face-down card that was already on top may be from the stock, so `seen` doesn't apply.
    if (was[top] !== FACE_DOWN || was.length === pile.length) return;
    if (pile[top] === FACE_DOWN) pile[top] = seen[place] ?? FACE_DOWN;
    else seen[place] = pile[top];
  });
  return { position, seen };
}

/**
 * Whether an entry counts as a move. Undo, restart and resign don't.
 * @param {Entry} entry
 */
export function isMove({ move }) {
  return move === STOCK || move.includes(">");
}

/**
 * The game after one more legal entry.
 * @param {RuleSet} rules
 * @param {Folded} folded
 * @param {Entry} entry
 * @returns {Folded}
 */
export function step(rules, folded, entry) {
  const { move } = entry;
  const { moves, seen, before, lastMove } = folded;
  if (move === "resign") return { ...folded, status: "resigned", canUndo: false, redo: null };
  if (move === "restart") return { ...start(rules, folded.opening, seen), moves };
  if (move === "undo") {
    if (!before || !lastMove) throw new Error("There is nothing to undo.");
    return { ...before, moves, seen, redo: lastMove, undone: [...folded.undone, lastMove] };
  }
  const played = (move === STOCK ? dealStock : playAndTurn)(rules, folded, entry);
  const status = statusOf(rules, played.position);
  const undone = move === folded.redo ? folded.undone.slice(0, -1) : [];
  return {
    ...played,
    status,
    moves: moves + 1,
    canUndo: status !== "won",
    lastMove: move,
    redo: undone.at(-1) ?? null,
    opening: folded.opening,
    before: folded,
    undone,
  };
}

/**
 * The game after each entry of a log. Index 0 is the opening.
 * @param {RuleSet} rules
 * @param {Position} opening
 * @param {Entry[]} log
 * @param {Folded["seen"]} [seen] The face-down cards that are known from the start.
 * @returns {Folded[]}
 */
export function fold(rules, opening, log, seen = {}) {
  const all = [start(rules, opening, seen)];
  for (const entry of log) all.push(step(rules, all[all.length - 1], entry));
  return all;
}
