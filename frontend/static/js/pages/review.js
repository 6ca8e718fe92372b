import { find, setText } from "../lib/dom.js";
import { onPress } from "../lib/press.js";
import { fetchReview, retryFrom } from "../net/api.js";
import { fold } from "../rules/log.js";
import { framesOf, Playback } from "../studio/playback.js";
import { Timeline } from "../studio/timeline.js";
import { showMeters } from "../table/meters.js";
import { Table } from "../table/table.js";
import { showFindings } from "./review/findings.js";

/** @import { Review } from "#api" */
/** @import { Replay } from "../net/messages.js" */

const BUSY_WAITS_MS = [1000, 2000, 4000, 8000];
const VERDICTS = { winnable: "Winnable", unwinnable: "Lost", unknown: "Can’t tell" };

/** @type {Replay} */
const replay = JSON.parse(find(document, "#replay").textContent ?? "");
const stage = find(document, "[data-game]");
const id = stage.dataset.game ?? "";
const summary = find(stage, "[data-summary]");
const reload = find(stage, '[data-do="reload"]');
const retry = find(stage, '[data-do="retry"]');
const table = new Table(find(stage, "[data-table]"));
const states = fold(replay.rule_set, replay.opening, replay.moves);
const frames = framesOf(replay.moves);
/** @type {(Review & {reason_card?: string | null}) | null} */
let review = null;
let shown = 0;
let seeks = 0;

const timeline = new Timeline(find(stage, "[data-playback] input"));
const playback = new Playback(find(stage, "[data-playback]"), frames, (index, isStep) => {
  shown = index;
  seeks++;
  const { position, lastMove } = states[index];
  table.show(position, { lastMove, animate: isStep, rules: replay.rule_set });
  annotate();
});

/** The losing move and a better one, in the position that offered both, and the card it strands. */
function marks() {
  if (!review?.losing_move) return [];
  const { losing_move: losing, better_move: better, reason_card: card } = review;
  /** @type {import("../table/arrows.js").Mark[]} */
  const marked = [];
  if (shown === losing - 1) marked.push({ move: replay.moves[shown].move, tone: "bad" });
  if (shown === losing - 1 && better) marked.push({ move: better, tone: "good" });
  if (card && (shown === losing - 1 || shown === losing)) marked.push({ card, tone: "bad" });
  return marked;
}

function annotate() {
  const { moves, status } = states[shown];
  const verdict = review?.verdicts[shown];
  const label = find(stage, "[data-standing]");
  label.dataset.verdict = verdict ?? "";
  setText(label, status === "won" ? "Won" : verdict ? VERDICTS[verdict] : "");
  table.mark(marks());
  stage.toggleAttribute("data-at-turn", review?.losing_move === shown + 1);
  showMeters(stage, frames[shown].elapsedMs, moves);
  retry.toggleAttribute("disabled", status === "won");
}

/** @param {number} index */
function reveal(index) {
  playback.seek(index);
  find(stage, ".felt").scrollIntoView({ block: "nearest" });
}

/**
 * @param {"loading" | "failed" | "ready"} state
 * @param {string} text
 */
function report(state, text) {
  stage.dataset.review = state;
  reload.hidden = state !== "failed";
  setText(summary, text);
}

async function load() {
  report("loading", "The solver is going through the game…");
  let answer = await fetchReview(id);
  for (const wait of BUSY_WAITS_MS) {
    if (answer.ok || answer.code !== "busy") break;
    report("loading", "The solver is busy with other games. Trying again…");
    await new Promise((resolve) => setTimeout(resolve, wait));
    answer = await fetchReview(id);
  }
  if (!answer.ok) return report("failed", answer.message);
  review = answer.body;
  const { verdicts, losing_move: losing } = review;
  if (losing !== null) {
    frames[losing - 1].label = `Before move ${states[losing].moves} of ${review.moves}`;
  }
  timeline.show(
    verdicts.slice(0, frames.length),
    losing === null ? [] : [{ index: losing, text: "✕" }],
  );
  showFindings(stage, review, replay, reveal);
  // Someone who has begun to step through the game is left where they are.
  if (losing !== null && seeks === 1) playback.seek(losing - 1);
  else annotate();
  report("ready", review.summary);
}

reload.addEventListener("click", load);
onPress(retry, async () => {
  const answer = await retryFrom(id, shown);
  setText(find(stage, "[data-refusal]"), answer.ok ? "" : answer.message);
  return answer.ok && `/games/${answer.body.id}`;
});
addEventListener("keydown", (event) => playback.handleKey(event));
load();
