import assert from "node:assert/strict";
import { test } from "node:test";
import { onlyCircles } from "../../frontend/scripts/rules/circling.js";
import { engine } from "./engine.js";

function search({ rules, position }, limit) {
  const steps = onlyCircles(rules, position, limit);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

const positions = engine("wandered_positions");
const claims = positions.map((each) => search(each));
const circling = positions.filter((_, n) => claims[n]);

test("word of a dead end is never wrong, by the engine, which sees the face-down cards", () => {
  const verdicts = engine(
    "circle_verdicts",
    claims.map((claim) => (claim ? 1000 : 10)),
  );
  // The engine's null means that there were too many positions to tell.
  assert.deepEqual(
    positions.filter((_, n) => claims[n] !== (verdicts[n] ?? false)),
    [],
  );
  assert.ok(circling.length >= 20);
});

test("a search that is cut short claims nothing", () => {
  assert.deepEqual(
    circling.filter((each) => search(each, 1)),
    [],
  );
});
