import { fold } from "../rules/log.js";
import { Table } from "../table/table.js";
import { find } from "../widgets/dom.js";
import { showMeters } from "../widgets/meters.js";
import { framesOf, Playback } from "../widgets/playback.js";

/** @type {import("../net/messages.js").Replay} */
const replay = JSON.parse(find(document, "#replay").textContent ?? "");
const stage = find(document, "[data-game]");
const table = new Table(find(stage, "[data-table]"));
const states = fold(replay.rule_set, replay.opening, replay.moves);
const frames = framesOf(replay.moves);

const playback = new Playback(find(stage, "[data-playback]"), frames, (index, isStep) => {
  const state = states[index];
  if (!state) return;
  table.show(state.position, { lastMove: state.lastMove, animate: isStep, rules: replay.rule_set });
  showMeters(stage, frames[index]?.elapsedMs ?? 0, state.moves);
});
addEventListener("keydown", (event) => playback.handleKey(event));
