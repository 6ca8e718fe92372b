/** A bar chart of time per move: this game above the axis, and the day's leader below it. */

import { find } from "../../lib/dom.js";
import { clockTime, moveText } from "../../lib/format.js";
import { row, write } from "./fields.js";

/** @import { Review } from "#api" */
/** @import { Viewer } from "./viewer.js" */

/** @param {number[]} times */
function usualSeconds(times) {
  const taken = times.filter(Boolean).sort((a, b) => a - b);
  return ((taken[taken.length >> 1] ?? 0) / 1000).toFixed(1);
}

/**
 * Heights are square roots, so that one slow move doesn't flatten the other bars.
 * @param {number[]} times
 * @param {number} scale
 */
const bars = (times, scale) =>
  times.map((ms, at) => `M${at} 0v${(Math.sqrt(ms) * scale).toFixed(3)}h.8V0z`).join("");

/**
 * @param {HTMLElement} stage
 * @param {Review} review
 * @param {Viewer} viewer
 */
export function showTimes(stage, { move_times_ms: own, leader, thinks }, viewer) {
  const root = find(stage, "[data-times]");
  const { moves } = viewer.replay;
  // The page's replay has no times if the game was played without a clock.
  root.hidden = !own.some(Boolean) || !moves.some(({ elapsed_ms: ms }) => ms);
  if (root.hidden) return;
  const theirs = leader?.move_times_ms ?? [];
  const [width, scale] = [Math.max(own.length, theirs.length), Math.max(...own, ...theirs) ** -0.5];
  const chart = find(root, "svg");
  chart.setAttribute("viewBox", `0 -1 ${width} ${1 + Math.sqrt(Math.max(0, ...theirs)) * scale}`);
  find(chart, ".own").setAttribute("d", bars(own, -scale));
  find(chart, ".leader").setAttribute("d", bars(theirs, scale));
  chart.onclick = ({ clientX }) => {
    const box = chart.getBoundingClientRect();
    const number = 1 + Math.floor(((clientX - box.left) / box.width) * width);
    const index = moves.findIndex((_, at) => viewer.numberOf(at + 1) === number);
    if (index >= 0) viewer.reveal(index);
  };
  const sentences = [`The usual move took ${usualSeconds(own)} s.`];
  if (leader) {
    const [name, time] = [`\u2068${leader.player}\u2069`, clockTime(leader.time_ms)];
    sentences.push(
      `The lower bars are the day’s leader, ${name}, who won in ${time} at ${usualSeconds(theirs)} s a move.`,
    );
  }
  write(root, "pace", sentences.join(" "));
  const rows = thinks.map(({ seq, ms }) =>
    row(clockTime(ms), `before ${moveText(moves[seq - 1].move)}`, () => viewer.reveal(seq - 1)),
  );
  find(root, "ol").replaceChildren(...rows);
}
