import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, statusOf } from "../../frontend/scripts/rules/moves.js";
import { tidyingLine } from "../../frontend/scripts/rules/tidying.js";

const RULES = { builds: "other-suit", runs: "other-suit", take_backs: false };
const RUN = "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH".split(" ");

const position = (...piles) => ({ piles, reserve: [], foundations: [] });

test("tidying joins the pieces of a run and collects it", () => {
  const start = position(RUN.slice(0, 4), RUN.slice(8), RUN.slice(4, 8));
  const line = tidyingLine(RULES, start);
  assert.equal(line.length, 3);
  const end = line.reduce((before, move) => apply(RULES, before, move), start);
  assert.equal(statusOf(RULES, end), "won");
});

test("there is no tidying while a card is hidden, or where it would not win", () => {
  assert.deepEqual(tidyingLine(RULES, position(RUN.slice(0, 12), ["??", "AH"])), []);
  assert.deepEqual(tidyingLine(RULES, position([...RUN.slice(0, 11), "AH", "2S"], [])), []);
});
