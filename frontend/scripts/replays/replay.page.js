import { answerCalls } from "../events/awaited.js";
import { find, setText } from "../lib/dom.js";
import { call } from "../net/api.js";
import { showMeters } from "../table/meters.js";
import { MoveList } from "./move-list.js";
import { ReplayTable } from "./replay-table.js";
import { openStudio } from "./studio.js";
import { Timeline } from "./timeline.js";

const stage = find(document, "[data-game]");
const replay = JSON.parse(find(document, "#replay").textContent ?? "");
const table = new ReplayTable(find(stage, "[data-table]"), replay);
const timeline = new Timeline(find(stage, "[data-playback] input"));
const list = new MoveList(find(stage, "[data-move-list]"), table, (index) => playback.seek(index));
const playback = openStudio(stage, [table], table.frames, {
  onFrame(index, options) {
    list.select(index);
    table.show(index, options);
  },
  onTime: (ms, index) => showMeters(stage, ms, table.states[index].moves),
});

/** @param {Element} verdict Where the review's one sentence goes. */
async function markReview(verdict) {
  let answer = await call(`games/${table.replay.id}/review?partial=true`);
  if (answer.ok && !answer.body.decided)
    answer = await call(`games/${table.replay.id}/review?partial=false`);
  if (!answer.ok || answer.body.withheld) return;
  const { verdicts, losing_move: losing, summary } = answer.body;
  const pins = losing === null ? [] : [{ index: losing, text: "✕" }];
  timeline.show(verdicts.slice(0, table.frames.length), pins);
  if (losing !== null) list.blame(losing);
  setText(verdict, summary);
}

const verdict = stage.querySelector("[data-summary]");
if (verdict) markReview(verdict);
answerCalls();
