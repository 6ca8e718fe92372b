import { find, setText } from "../lib/dom.js";
import { moveText } from "../lib/format.js";
import { sound } from "../lib/sound.js";
import { call } from "../net/api.js";
import { isFinal } from "../net/live-game.js";

/** @import { Correction, PuzzleReport } from "#api" */
/** @import { View } from "../net/live-game.js" */
/** @import { GamePage } from "../game/page.js" */

const RETRIES_MS = [0, 1000, 3000, 10_000];

/**
 * Shows how the attempt ended, why, and what the player can do next.
 * @param {GamePage} page
 */
export function showVerdict(page) {
  const panel = find(page.stage, "[data-verdict]");
  let sawPlay = false;

  page.onView(async (view) => {
    sawPlay ||= !isFinal(view.status);
    if (!panel.hidden || !isFinal(view.status)) return;
    announce(page, panel, view);
    if (sawPlay) sound(view.status === "won" ? "win" : "refuse");
    const report = await fetchReport(page.id);
    const why = find(panel, "[data-why]");
    if (!report) return setText(why, "Reload the page to see the details.");
    setText(find(panel, "[data-progress]"), progressText(report));
    if (report.correction) correct(page, why, view, report.correction);
  });
}

/**
 * @param {GamePage} page
 * @param {HTMLElement} panel
 * @param {View} view
 */
function announce(page, panel, { status, shown }) {
  const outcome = status === "won" ? "solved" : "failed";
  const failure = shown.status === "resigned" ? "Given up" : "That move loses";
  setText(find(panel, "h2"), status === "won" ? "Solved" : failure);
  setText(find(panel, "[data-why]"), status === "won" ? "The danger is past." : "");
  // Clear the notice that moves made while the last one was being judged were taken back.
  page.notice.say("");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  page.button("resign")?.remove();
  for (const way of page.stage.querySelectorAll(`[data-after~="${outcome}"]`)) {
    way.removeAttribute("hidden");
  }
  page.button("answer")?.setAttribute("disabled", "");
  panel.dataset.status = outcome;
  panel.hidden = false;
  panel.focus({ preventScroll: true });
}

/**
 * Outlines the stuck card. The answer button steps back one move and shows a correct move.
 * @param {GamePage} page
 * @param {HTMLElement} why
 * @param {View} view
 * @param {Correction} correction
 */
function correct(page, why, { game, shown }, { right_move, wrong_move, reason, reason_card }) {
  const button = page.button("answer");
  const heading = find(page.stage, "#verdict-title");
  const verdict = heading.textContent ?? "";

  /** @param {boolean} isAnswer */
  function show(isAnswer) {
    const folded = isAnswer && wrong_move ? (shown.before ?? shown) : shown;
    const { position, exposed } = page.reveal(game.rule_set, folded.position);
    page.table.show(position, { lastMove: folded.lastMove, rules: game.rule_set, exposed });
    button?.setAttribute("aria-pressed", String(isAnswer));
    setText(heading, isAnswer ? "The answer" : verdict);
    if (isAnswer && right_move) {
      const wrong = wrong_move ? [{ move: wrong_move, tone: /** @type {const} */ ("bad") }] : [];
      page.table.mark([...wrong, { move: right_move, tone: "good" }]);
      setText(why, `A right move: ${moveText(right_move)}.`);
    } else {
      page.table.mark(reason_card ? [{ card: reason_card, tone: "bad" }] : []);
      setText(why, reason ?? "The game could still be won.");
    }
  }

  show(false);
  button?.toggleAttribute("disabled", !right_move);
  button?.addEventListener("click", () => show(button.getAttribute("aria-pressed") !== "true"));
}

/** @param {PuzzleReport} report */
function progressText({ theme_title, step, status, progress }) {
  const parts = [`Theme: ${theme_title}.`];
  if (progress && step) {
    const solved = status === "solved" ? step : step - 1;
    parts.push(`Survival: ${solved} solved, best ${progress.best_run}.`);
  } else if (typeof progress?.change === "number") {
    const sign = status === "solved" ? "+" : "−";
    parts.push(`Level: ${progress.level} (${sign}${Math.abs(progress.change)}).`);
  }
  return parts.join(" ");
}

/**
 * @param {string} id
 * @returns {Promise<PuzzleReport | null>}
 */
async function fetchReport(id) {
  for (const wait of RETRIES_MS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const answer = await call(`games/${id}/puzzle`);
    if (answer.ok) return answer.body;
  }
  return null;
}
