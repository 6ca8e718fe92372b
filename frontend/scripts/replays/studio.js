/** The playback, options, keys and URL handling shared by single and side-by-side replays. */

import { find } from "../lib/dom.js";
import { keyOf } from "../lib/key.js";
import { Notice } from "../lib/notice.js";
import { sharedLink } from "../lib/shared-link.js";
import { ProgressChart } from "./chart.js";
import { dwellMs } from "./pacing.js";
import { Playback } from "./playback.js";

/** @import { Frame } from "./playback.js" */
/** @import { ReplayTable } from "./replay-table.js" */

/** Browsers rate-limit `history.replaceState`, so URL updates are debounced. */
const SETTLE_MS = 400;

/**
 * @param {HTMLElement} stage
 * @param {ReplayTable[]} tables
 * @param {Frame[]} frames
 * @param {object} page
 * @param {(index: number, options: {animate: boolean, showsHidden: boolean}) => void} page.onFrame
 * @param {(elapsedMs: number, index: number) => void} page.onTime
 */
export function openStudio(stage, tables, frames, { onFrame, onTime }) {
  /** @type {(name: string) => HTMLInputElement} */
  const option = (name) => find(stage, `[data-option="${name}"]`);
  const [real, skip, hidden] = ["real", "skip", "hidden"].map(option);
  const notice = new Notice(find(stage, "[data-notice]"));
  const chart = new ProgressChart(find(stage, "[data-chart]"), tables, (ms) =>
    playback.seek(frames.findLastIndex(({ elapsedMs }) => elapsedMs <= ms)),
  );
  const closeSheet = offerSheet(stage);
  let shown = 0;
  let settling = 0;

  const playback = new Playback(
    find(stage, "[data-playback]"),
    frames,
    (index, animate) => {
      shown = index;
      onFrame(index, { animate, showsHidden: hidden.checked });
      clearTimeout(settling);
      settling = setTimeout(writeAddress, SETTLE_MS);
    },
    {
      dwellMs: (from, to) => dwellMs(from, to, { isReal: real.checked, skipsThinks: skip.checked }),
      onTime(ms) {
        chart.point(ms);
        onTime(ms, shown);
      },
    },
  );

  function writeAddress() {
    const hash = shown ? `#${shown}` : "";
    if (hash !== location.hash) history.replaceState(null, "", location.pathname + hash);
  }

  function followAddress() {
    if (/^#\d+$/.test(location.hash)) playback.seek(Number(location.hash.slice(1)));
  }

  async function copyLink() {
    writeAddress();
    closeSheet();
    try {
      await navigator.clipboard.writeText(sharedLink(location));
      notice.say("Copied a link to this move.");
    } catch {
      notice.say("The address bar has the link to this move.");
    }
  }

  hidden.disabled = !tables.some((table) => table.hasHiddenCards);
  hidden.addEventListener("change", () =>
    onFrame(shown, { animate: false, showsHidden: hidden.checked }),
  );
  skip.disabled = !real.checked;
  real.addEventListener("change", () => skip.toggleAttribute("disabled", !real.checked));
  find(stage, '[data-do="link"]').addEventListener("click", copyLink);
  find(stage, '[data-do="help"]').addEventListener("click", () =>
    /** @type {HTMLDialogElement} */ (find(document, "[data-help]")).showModal(),
  );
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", (event) => {
    playback.handleKey(event);
    pressShortcut(stage, event);
  });
  followAddress();
  return playback;
}

/**
 * Wires the More sheet. Safari before 17 has no popovers, so there the button toggles it.
 * @param {HTMLElement} stage
 * @returns {() => void} Closes the sheet.
 */
function offerSheet(stage) {
  const sheet = find(stage, "[popover]");
  /** @param {boolean} [on] */
  const show = (on) => sheet.classList.toggle("open", on);
  sheet.addEventListener("beforetoggle", ({ newState }) => show(newState === "open"));
  if (!sheet.togglePopover) find(stage, "[popovertarget]").addEventListener("click", () => show());
  return () => (sheet.togglePopover ? sheet.togglePopover(false) : show(false));
}

/**
 * Clicks the control whose `aria-keyshortcuts` matches the key.
 * @param {HTMLElement} stage
 * @param {KeyboardEvent} event
 */
function pressShortcut(stage, event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (document.querySelector("dialog[open]")) return;
  const control = stage.querySelector(`[aria-keyshortcuts="${CSS.escape(keyOf(event))}" i]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  control.click();
}
