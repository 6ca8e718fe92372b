import { answerCalls } from "../events/awaited.js";
import { find, setText } from "../lib/dom.js";
import { callInTurn } from "../net/api.js";
import { showFigures } from "./review/figures.js";
import { Findings } from "./review/findings.js";
import { offerOdds } from "./review/odds.js";
import { showTimes } from "./review/times.js";
import { Viewer } from "./review/viewer.js";

/** @import { Replay } from "../net/messages.js" */

/** @type {Replay} */
const replay = JSON.parse(find(document, "#replay").textContent ?? "");
const stage = find(document, "[data-game]");
const reload = find(stage, '[data-do="reload"]');
const viewer = new Viewer(stage, replay);
const findings = new Findings(stage, viewer);
offerOdds(stage, viewer);

/**
 * @param {"loading" | "failed" | "ready"} state
 * @param {string} text
 */
function report(state, text) {
  const status = find(stage, "[data-summary]");
  stage.dataset.review = state;
  reload.hidden = state !== "failed";
  status.classList.toggle("unseen", state === "ready");
  setText(status, text);
}

async function load() {
  report("loading", "The solver is going through the game…");
  for (const partial of [true, false]) {
    const answer = await callInTurn(`games/${replay.id}/review?partial=${partial}`, (message) =>
      report("loading", message),
    );
    if (!answer.ok) return report("failed", answer.message);
    /** @type {import("#api").Review} */
    const review = answer.body;
    viewer.take(review);
    findings.take(review);
    showFigures(stage, review, replay);
    showTimes(stage, review, viewer);
    if (review.complete) return report("ready", review.summary);
    report("loading", "Weighing each move…");
  }
}

reload.addEventListener("click", load);
load();
answerCalls();
