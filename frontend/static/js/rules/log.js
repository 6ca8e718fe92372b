// A game is a fold of its move log.
import { FACE_DOWN } from "./cards.js";
import { apply, statusOf } from "./moves.js";

/** @import { Entry, Folded, Position, RuleSet } from "./types.js" */

/**
 * @param {RuleSet} rules
 * @param {Position} opening
 * @returns {Folded}
 */
function start(rules, opening) {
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
    seen: {},
  };
}

/**
 * A face-down card never moves, so its place names it: once seen, it turns up with no server.
 * @param {RuleSet} rules
 * @param {Folded} folded
 * @param {Entry} entry
 */
function playAndTurn(rules, folded, { move, turned = [] }) {
  const position = apply(rules, folded.position, move, turned);
  const seen = { ...folded.seen };
  position.piles.forEach((pile, i) => {
    const top = pile.length - 1;
    const place = `${i}:${top}`;
    if (folded.position.piles[i][top] !== FACE_DOWN) return;
    if (pile[top] === FACE_DOWN) pile[top] = seen[place] ?? FACE_DOWN;
    else seen[place] = pile[top];
  });
  return { position, seen };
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
  if (move === "restart") return { ...start(rules, folded.opening), moves, seen };
  if (move === "undo") {
    if (!before || !lastMove) throw new Error("There is nothing to undo.");
    return { ...before, moves, seen, redo: lastMove, undone: [...folded.undone, lastMove] };
  }
  const played = playAndTurn(rules, folded, entry);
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
 * @returns {Folded[]}
 */
export function fold(rules, opening, log) {
  const all = [start(rules, opening)];
  for (const entry of log) all.push(step(rules, all[all.length - 1], entry));
  return all;
}
