/** The small player that other sites frame. */

import { find } from "../lib/dom.js";
import { Playback } from "../replays/playback.js";
import { ReplayTable } from "../replays/replay-table.js";
import { showMeters } from "../table/meters.js";

const root = find(document, "[data-embed]");
const replay = JSON.parse(find(document, "#replay").textContent ?? "");
const table = new ReplayTable(find(root, "[data-table]"), replay);
let shown = 0;

const playback = new Playback(
  find(root, "[data-playback]"),
  table.frames,
  (index, animate) => {
    shown = index;
    table.show(index, { animate, showsHidden: false });
  },
  { onTime: (ms) => showMeters(root, ms, table.states[shown].moves) },
);

addEventListener("keydown", (event) => playback.handleKey(event));
playback.playUnasked();
