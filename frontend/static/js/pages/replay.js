import { fetchReview } from "../net/api.js";
import { MoveList } from "../studio/move-list.js";
import { Reel } from "../studio/reel.js";
import { openStudio } from "../studio/studio.js";
import { find, setText } from "../widgets/dom.js";
import { showMeters } from "../widgets/meters.js";
import { Timeline } from "../widgets/timeline.js";

const stage = find(document, "[data-game]");
const replay = JSON.parse(find(document, "#replay").textContent ?? "");
const reel = new Reel(find(stage, "[data-table]"), replay);
const timeline = new Timeline(find(stage, "[data-playback] input"));
const list = new MoveList(find(stage, "[data-move-list]"), reel, (index) => playback.seek(index));
const playback = openStudio(stage, [reel], reel.frames, {
  onFrame(index, options) {
    list.select(index);
    reel.show(index, options);
  },
  onTime: (ms, index) => showMeters(stage, ms, reel.states[index].moves),
});

/** @param {Element} verdict Where the review's one sentence goes. */
async function markReview(verdict) {
  const answer = await fetchReview(reel.replay.id);
  if (!answer.ok || answer.body.withheld) return;
  const { verdicts, losing_move: losing, summary } = answer.body;
  const pins = losing === null ? [] : [{ index: losing, text: "✕" }];
  timeline.show(verdicts.slice(0, reel.frames.length), pins);
  if (losing !== null) list.blame(losing);
  setText(verdict, summary);
}

const verdict = stage.querySelector("[data-summary]");
if (verdict) markReview(verdict);
