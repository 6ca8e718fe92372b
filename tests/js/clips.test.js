import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_STEPS, shotsOf, stretchOf } from "../../frontend/scripts/clips/shots.js";

test("a stretch runs from before its first move to after its last, with the undos between", () => {
  const counts = [0, 1, 1, 2, 2, 3];
  assert.deepEqual(stretchOf(counts, 1, 1), [0, 1]);
  assert.deepEqual(stretchOf(counts, 2, 3), [2, 5]);
});

test("the longest game makes a short clip from the deal to the last move", () => {
  const shots = shotsOf([0, 2000], MOST_STEPS);
  assert.deepEqual([shots[0].to, shots.at(-1).to, shots.at(-1).along], [0, 2000, 1]);
  assert.ok(shots.reduce((sum, { ms }) => sum + ms, 0) < 35_000);
});
