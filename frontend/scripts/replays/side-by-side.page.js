import { find, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { showMeters } from "../table/meters.js";
import { ReplayTable } from "./replay-table.js";
import { interleave } from "./shared-clock.js";
import { openStudio } from "./studio.js";

/** @type {import("./replay-table.js").Recording[]} */
const replays = JSON.parse(find(document, "#replays").textContent ?? "");
const stage = find(document, "[data-game]");
const seats = replays.map((_, i) => find(stage, `.seat[data-seat="${i}"]`));
const tables = replays.map((replay, i) => new ReplayTable(find(seats[i], "[data-table]"), replay));
const frames = interleave(tables.map(({ replay, frames }) => ({ name: replay.player, frames })));

openStudio(stage, tables, frames, {
  onFrame(index, options) {
    const { shown } = frames[index];
    const inPlace = tables.map((table, i) => table.progress[shown[i]]);
    tables.forEach((table, i) => {
      const lead = inPlace[i] - inPlace[1 - i];
      const moves = count(table.states[shown[i]].moves, "move");
      table.show(shown[i], options);
      setText(find(seats[i], "[data-progress]"), `${inPlace[i]} in place`);
      setText(find(seats[i], "[data-played]"), moves);
      setText(find(seats[i], "[data-lead]"), lead > 0 ? `+${lead}` : "");
    });
  },
  onTime: (ms) => showMeters(stage, ms, 0),
});
