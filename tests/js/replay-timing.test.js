import assert from "node:assert/strict";
import { test } from "node:test";
import { momentsOf } from "../../frontend/scripts/replays/moments.js";
import { dwellMs } from "../../frontend/scripts/replays/pacing.js";
import { interleave } from "../../frontend/scripts/replays/shared-clock.js";

const at = (...times) => times.map((elapsedMs) => ({ elapsedMs, label: "" }));

test("two games on one clock are shown in order of time", () => {
  const games = [at(0, 100, 900), at(0, 200, 300)].map((frames) => ({ name: "", frames }));
  assert.deepEqual(
    interleave(games).map(({ shown }) => shown.join()),
    ["0,0", "1,0", "1,1", "1,2", "2,2"],
  );
});

test("a replay dwells for the real time, for less on a long think, or evenly without times", () => {
  const [from, to] = at(50, 9050);
  assert.equal(dwellMs(from, to, false), 9000);
  assert.equal(dwellMs(from, to, true), 3000);
  assert.equal(dwellMs(...at(0, 0), true), 700);
});

test("a card is a moment the first time that it turns, and a stretch of undos is one moment", () => {
  const moves = ["7H>3", "8S>2", "undo", "undo", "7H>3", "KS>F", "resign"];
  const times = [1, 2, 25, 26, 27, 28, 99];
  const log = moves.map((move, i) => ({
    move,
    turned: move === "7H>3" ? ["JD"] : [],
    elapsed_ms: times[i] * 1000,
  }));
  const states = [0, 0, 0, 0, 0, 0, 1, 1].map((length) => ({
    position: { foundations: { length } },
  }));
  assert.deepEqual(
    momentsOf(log, states).map(({ index, text }) => `${index} ${text}`),
    ["1 Turned up the Jack of diamonds", "2 Thought for 0:23", "3 Went back", "6 Finished run 1"],
  );
});
