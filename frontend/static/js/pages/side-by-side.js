import { interleave } from "../studio/pairing.js";
import { Reel } from "../studio/reel.js";
import { openStudio } from "../studio/studio.js";
import { find, setText } from "../widgets/dom.js";
import { count } from "../widgets/format.js";
import { showMeters } from "../widgets/meters.js";

/** @type {import("../studio/reel.js").Recording[]} */
const replays = JSON.parse(find(document, "#replays").textContent ?? "");
const stage = find(document, "[data-game]");
const seats = replays.map((_, i) => find(stage, `.seat[data-seat="${i}"]`));
const reels = replays.map((replay, i) => new Reel(find(seats[i], "[data-table]"), replay));
const frames = interleave(reels.map(({ replay, frames }) => ({ name: replay.player, frames })));

openStudio(stage, reels, frames, {
  onFrame(index, options) {
    const { shown } = frames[index];
    const inPlace = reels.map((reel, i) => reel.progress[shown[i]]);
    reels.forEach((reel, i) => {
      const lead = inPlace[i] - inPlace[1 - i];
      const moves = count(reel.states[shown[i]].moves, "move");
      reel.show(shown[i], options);
      setText(find(seats[i], "[data-progress]"), `${inPlace[i]} in place`);
      setText(find(seats[i], "[data-played]"), moves);
      setText(find(seats[i], "[data-lead]"), lead > 0 ? `+${lead}` : "");
    });
  },
  onTime: (ms) => showMeters(stage, ms, 0),
});
