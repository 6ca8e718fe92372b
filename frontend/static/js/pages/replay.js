import { cardName } from "../rules/cards.js";
import { fold } from "../rules/log.js";
import { Table } from "../table/table.js";
import { find } from "../widgets/dom.js";
import { showMeters } from "../widgets/meters.js";
import { Playback } from "../widgets/playback.js";

/** @param {string} move */
function describe(move) {
  const [card = "", target] = move.split(">");
  if (!target) return move;
  return target === "F" ? `${cardName(card)} collected` : `${cardName(card)} to pile ${target}`;
}

/** @type {import("../net/messages.js").Replay} */
const replay = JSON.parse(find(document, "#replay").textContent ?? "");
const stage = find(document, "[data-game]");
const table = new Table(find(stage, "[data-table]"));
const states = fold(replay.rule_set, replay.opening, replay.moves);
const frames = [
  { elapsedMs: 0, label: "the deal" },
  ...replay.moves.map((entry) => ({ elapsedMs: entry.elapsed_ms, label: describe(entry.move) })),
];

const playback = new Playback(find(stage, "[data-playback]"), frames, (index, isStep) => {
  const state = states[index];
  if (!state) return;
  table.show(state.position, { lastMove: state.lastMove, animate: isStep });
  showMeters(stage, frames[index]?.elapsedMs ?? 0, state.moves);
});
addEventListener("keydown", (event) => playback.handleKey(event));
