/** Compares a game's move count with par. */

import { find } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { isMove } from "../../rules/log.js";
import { write } from "./fields.js";

/** @import { Review } from "#api" */
/** @import { Replay } from "../../net/messages.js" */

/**
 * @param {Review} review
 * @param {boolean} won
 */
function againstPar({ moves, par, par_line: line, par_line_is_shortest: isShortest }, won) {
  if (par === null) return "";
  const isProved = isShortest && line.length === par;
  const sentences = [
    `Par is ${count(par, "move")}${isProved ? ", the shortest win there is" : ""}.`,
  ];
  if (won && moves === par) sentences.push("This game made par.");
  else if (won && moves > par) sentences.push(`This game is ${moves - par} over.`);
  else if (won) sentences.push(`This game is ${par - moves} under.`);
  if (isProved) return sentences.join(" ");
  if (isShortest) sentences.push(`The shortest win takes ${line.length}.`);
  else if (line.length) sentences.push(`The solver won in ${line.length}, and fewer may do.`);
  return sentences.join(" ");
}

/** @param {{move: string}[]} log */
function standingMoves(log) {
  let moves = 0;
  for (const { move } of log) {
    if (move === "restart") moves = 0;
    else if (move !== "resign") moves += move === "undo" ? -1 : 1;
  }
  return moves;
}

/**
 * @param {HTMLElement} stage
 * @param {Review} review
 * @param {Replay} replay
 */
export function showFigures(stage, review, { moves, head_start: headStart, status }) {
  const inherited = moves.slice(0, headStart).filter(isMove).length;
  const handed = `This game began after ${count(inherited, "move")}, so it has no par.`;
  write(stage, "moves", `${count(review.moves - inherited, "move")} played`);
  const undone = review.moves - standingMoves(moves);
  write(stage, "undone", undone ? `That counts ${count(undone, "move")} taken back.` : "");
  write(stage, "par", inherited ? handed : againstPar(review, status === "won"));
  find(stage, '[data-do="par"]').hidden = !review.par_line.length;
  find(stage, "[data-figures]").hidden = false;
}
