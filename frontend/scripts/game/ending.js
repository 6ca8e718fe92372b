import { find } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { isFinal } from "../net/live-game.js";
import { celebrate } from "../table/celebration.js";
import { ResultPanel } from "./result.js";

/**
 * The result, and a celebration for a win that happens while the page is open.
 * @param {import("./page.js").GamePage} page
 */
export function showEnding(page) {
  const { stage } = page;
  const result = new ResultPanel(
    find(stage, "[data-result]"),
    find(stage, '[data-do="show-result"]'),
  );
  let sawPlay = false;
  let ended = false;

  page.onView((view) => {
    sawPlay ||= !isFinal(view.status);
    if (ended || !isFinal(view.status)) return;
    ended = true;
    for (const name of ["undo", "redo", "hint", "pause"]) page.button(name)?.remove();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    offerGhosts(stage, view.status === "won");
    const summary = result.announce(view, page.live.clock.elapsedMs);
    if (sawPlay) page.voice.say(summary);
    if (!sawPlay || view.status !== "won") return result.open();
    sound("win");
    // An event's round may end at once, and its page then takes over.
    if (stage.querySelector("[data-to-event]")) return result.open();
    celebrate(page.table.element).finally(() => result.open());
  });
}

/**
 * @param {HTMLElement} stage
 * @param {boolean} won A winner always gets an offer, so space is reserved to avoid layout shift.
 */
function offerGhosts(stage, won) {
  const form = stage.querySelector("[data-ghost-offers]");
  if (!(form instanceof HTMLElement)) return;
  form.hidden = !won;
  import("./ghost-offers.js").then(
    ({ fillOffers }) => fillOffers(form),
    () => form.remove(),
  );
}
