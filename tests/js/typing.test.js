import assert from "node:assert/strict";
import { test } from "node:test";
import { keyOf } from "../../frontend/static/js/lib/key.js";
import { faultOf, inRows, readCards } from "../../frontend/static/js/pages/enter-deal/cards.js";
import { engine } from "./engine.js";

test("the picker reads a deal as the server does", () => {
  const [deal, clear, rows, asItComes] = engine("set_out");
  for (const [layout, text] of Object.entries(clear)) {
    assert.deepEqual(readCards(text), deal, layout);
    assert.deepEqual(inRows(text) ?? deal, deal, layout);
  }
  assert.deepEqual([readCards(rows), inRows(rows)], [asItComes, deal]);
  assert.match(faultOf(readCards("AS KD\0")), /control character/);
});

test("a key means the Latin letter that it types, or else the one in its place", () => {
  for (const [key, code, meant, shiftKey = false] of [
    ["я", "KeyZ", "z"],
    ["ئ", "KeyZ", "z"],
    [";", "KeyQ", "q"],
    ["۷", "Digit7", "7"],
    ["è", "Digit7", "7"],
    ["a", "KeyQ", "a"],
    ["?", "KeyM", "?", true],
    ["؟", "Slash", "?", true],
    ["Backspace", "KeyQ", "backspace"],
    [" ", "Space", " "],
  ]) {
    assert.equal(keyOf({ key, code, shiftKey }), meant);
  }
});
