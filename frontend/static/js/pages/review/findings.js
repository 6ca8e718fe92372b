/** The words of a review (templates/parts/findings.html). */

import { find, setText } from "../../lib/dom.js";
import { clockTime, count, moveText } from "../../lib/format.js";

/** @import { Review } from "#api" */
/** @import { Replay } from "../../net/messages.js" */

/**
 * @param {HTMLElement} root
 * @param {string} field
 * @param {string | null | undefined} text With none, the field is hidden.
 */
function write(root, field, text) {
  const element = find(root, `[data-field="${field}"]`);
  element.hidden = !text;
  setText(element, text ?? "");
}

/**
 * @param {HTMLElement} root
 * @param {Review} review
 * @param {Replay} replay
 */
function showTurningPoint(root, review, replay) {
  const { losing_move: seq, better_move: better, luck } = review;
  if (seq === null) return;
  const undone = review.verdicts.at(-1) === "winnable";
  const title = review.decided ? "The losing move" : "A move that gave up the win";
  write(root, "turn-title", undone ? "A slip that was undone" : title);
  write(root, "played", moveText(replay.moves[seq - 1].move));
  write(root, "better", better && moveText(better));
  write(root, "reason", review.reason);
  write(root, "luck", luck?.message);
  find(root, "[data-better]").hidden = !better;
  find(root, "[data-withheld]").hidden = !review.withheld;
  for (const part of root.querySelectorAll("[data-turn]")) part.removeAttribute("hidden");
}

/**
 * How many moves came with the game, from a record or a retry. Only those took no time at all.
 * @param {Replay} replay
 */
function headStart({ moves }) {
  return moves.filter(({ move, elapsed_ms: ms }) => ms === 0 && move.includes(">")).length;
}

/**
 * @param {Review} review
 * @param {boolean} won
 */
function againstPar({ moves, par }, won) {
  if (par === null) return null;
  const meaning = `The shortest win that the solver found, its par, takes ${count(par, "move")}.`;
  if (!won) return meaning;
  if (moves === par) return `Level with par. ${meaning}`;
  return `${Math.abs(moves - par)} ${moves > par ? "over" : "under"} par. ${meaning}`;
}

/**
 * @param {HTMLElement} root
 * @param {Review} review
 * @param {Replay} replay
 * @param {(index: number) => void} seek
 */
export function showFindings(root, review, replay, seek) {
  showTurningPoint(root, review, replay);
  const { losing_move: losing } = review;
  for (const button of root.querySelectorAll('[data-do="turn"]')) {
    button.addEventListener("click", () => seek((losing ?? 1) - 1));
  }
  const inherited = headStart(replay);
  const handed = `This game began after ${count(inherited, "move")}, so it has no par.`;
  write(root, "moves", `${count(review.moves - inherited, "move")} played`);
  write(root, "par", inherited ? handed : againstPar(review, replay.status === "won"));
  const row = /** @type {HTMLTemplateElement} */ (find(root, "[data-thinks] template"));
  for (const { seq, ms } of review.thinks) {
    const item = /** @type {HTMLElement} */ (find(row.content, "li").cloneNode(true));
    write(item, "think-time", clockTime(ms));
    write(item, "think-move", `before ${moveText(replay.moves[seq - 1].move)}`);
    find(item, "button").addEventListener("click", () => seek(seq - 1));
    row.before(item);
  }
  find(root, "[data-thinks]").hidden = !review.thinks.length;
  find(root, "[data-figures]").hidden = false;
}
