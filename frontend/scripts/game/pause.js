import { find } from "../lib/dom.js";
import { SILENCE_MS } from "../net/pause.js";

const LEFT = "left-playing";

/**
 * Pauses a practice game on request, after a long idle time, and whenever the page is hidden.
 * @param {import("./page.js").GamePage} page
 */
export function addPause(page) {
  const { stage, live } = page;
  const cover = stage.querySelector("[data-paused]");
  if (!(cover instanceof HTMLElement)) return;
  const resume = find(cover, "button");
  const isRunning = () => Boolean(live.view?.canPlay) && !live.isPaused;
  let silence = 0;
  let entries = -1;

  page.command("pause", () => live.setPaused(true));
  resume.addEventListener("click", () => live.setPaused(false));
  function leave() {
    if (!isRunning()) return;
    noteLeaving(page.id);
    live.setPaused(true);
  }
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () =>
    document.hidden ? leave() : noteLeaving(""),
  );

  // Resume at once if the player reloaded, came back from another page, or followed a Resume link.
  let isBack = noteLeaving("") === page.id || location.hash === "#resume";
  if (location.hash === "#resume") history.replaceState(null, "", location.pathname);
  page.onView((view) => {
    if (isBack || (document.hidden && entries < 0)) {
      [isBack, entries] = [false, 0];
      if (view.canPlay) return live.setPaused(document.hidden);
    }
    const changed = cover.hidden === live.isPaused;
    const played = view.seq + view.unsent;
    if (changed || entries !== played) {
      clearTimeout(silence);
      silence = setTimeout(() => isRunning() && live.setPaused(true), SILENCE_MS);
    }
    entries = played;
    if (!changed) return;
    cover.hidden = !live.isPaused;
    stage.classList.toggle("paused", live.isPaused);
    if (live.isPaused) resume.focus();
    else page.focusTable();
  });
}

/**
 * @param {string} id The game that was running when this tab left it, or "".
 * @returns {string | null} The previously stored id.
 */
function noteLeaving(id) {
  try {
    const before = sessionStorage.getItem(LEFT);
    sessionStorage.setItem(LEFT, id);
    return before;
  } catch {
    return null;
  }
}
