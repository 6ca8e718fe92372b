import assert from "node:assert/strict";
import { test } from "node:test";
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

test("a replay dwells for the real time, for less on a long think, or evenly", () => {
  const [from, to] = at(50, 9050);
  assert.equal(dwellMs(from, to, { isReal: true, skipsThinks: false }), 9000);
  assert.equal(dwellMs(from, to, { isReal: true, skipsThinks: true }), 3000);
  assert.equal(dwellMs(from, to, { isReal: false, skipsThinks: true }), 700);
});
