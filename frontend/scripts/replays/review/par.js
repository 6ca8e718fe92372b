/** Compares a game's move count with par. */

import { find } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { write } from "./fields.js";

/** @import { Review } from "#api" */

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

/**
 * @param {HTMLElement} stage
 * @param {Review} review
 * @param {import("../viewer.js").Viewer} viewer
 */
export function showPar(stage, review, viewer) {
  const moves = review.par_line.map(({ move }) => move);
  const button = find(stage, '[data-do="par"]');
  write(stage, "par", againstPar(review, viewer.replay.status === "won"));
  button.hidden = !moves.length;
  button.onclick = () => {
    viewer.branch(0, moves, "The solver’s win", `Won in ${count(moves.length, "move")}`);
  };
}
