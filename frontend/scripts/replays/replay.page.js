/** A game's page: its replay, and its review once the game is over. */

import { offerClip } from "../clips/clip.js";
import { find, setText } from "../lib/dom.js";
import { onPress } from "../lib/press.js";
import { retryFrom } from "../net/api.js";
import { followAddress, namedPosition } from "./address.js";
import { MoveList } from "./move-list.js";
import { Findings } from "./review/findings.js";
import { loadReview } from "./review/load.js";
import { offerTools } from "./studio.js";
import { Viewer } from "./viewer.js";

/** @type {import("../net/messages.js").Replay} */
const replay = JSON.parse(find(document, "#replay").textContent ?? "");
const stage = find(document, "[data-game]");
const hasReview = stage.querySelector("[data-summary]") !== null;
const viewer = new Viewer(stage, replay);
const { playback, table } = viewer;
const findings = new Findings(stage, viewer);
const list = new MoveList(find(stage, "[data-move-list]"), table, (index) => {
  viewer.seek(index);
  viewer.scrollToTable();
});
const [retry, again, leave] = ["retry", "again", "leave-branch"].map((name) =>
  find(stage, `[data-do="${name}"]`),
);

const fragment = () => (findings.shown ? `#finding-${findings.shown.seq}` : `#${viewer.index}`);

function showControls() {
  retry.hidden = !viewer.isOnGame || viewer.status === "won";
  again.hidden = !viewer.isOnGame || viewer.status !== "won";
  leave.hidden = viewer.isOnGame;
  list.select(viewer.index);
}

/** Plays from the player's own first move, or from the deal if every move came with a record. */
function playFromStart() {
  const { head_start: inherited } = replay;
  viewer.seek(inherited < table.frames.length - 1 ? inherited : 0);
  playback.playUnasked();
}

function follow() {
  const [position, finding] = [namedPosition(), /^#finding(?:-(\d+))?$/.exec(location.hash)];
  if (position !== null) viewer.seek(position);
  else if (finding?.[1]) findings.open(Number(finding[1]));
  else if (finding && hasReview && replay.status !== "won") findings.open(null);
  else playFromStart();
  viewer.scrollToTable();
}

viewer.addEventListener("change", showControls);
followAddress(follow);
offerTools(stage, playback, fragment);
offerClip(find(stage, '[data-do="clip"]'), table, () => {
  playback.pause();
  return viewer.index;
});
leave.addEventListener("click", () => {
  if (findings.shown) findings.open(findings.shown.seq);
  else viewer.seek(viewer.index);
  retry.focus();
});
onPress(retry, async () => {
  playback.pause();
  const answer = await retryFrom(replay.id, viewer.index);
  setText(find(stage, "[data-refusal]"), answer.ok ? "" : answer.message);
  return answer.ok && `/games/${answer.body.id}`;
});
if (hasReview) loadReview(stage, viewer, findings, list);
