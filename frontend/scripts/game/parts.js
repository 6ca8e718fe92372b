import { advise } from "./advice.js";
import { commentate } from "./commentary.js";
import { addControls } from "./controls.js";
import { showEnding } from "./ending.js";
import { addKeyboard } from "./keyboard.js";
import { GamePage } from "./page.js";
import { addPause } from "./pause.js";
import { showStatus } from "./status.js";
import { showWatcherCount } from "./watcher-count.js";

/**
 * A game's page, with the parts that every one has.
 * @param {import("./page.js").Open} open
 */
export function openGame(open) {
  const page = new GamePage(open);
  // Where several have a standing notice, the earliest is shown.
  for (const part of [
    showStatus,
    addControls,
    advise,
    addKeyboard,
    addPause,
    commentate,
    showEnding,
    showWatcherCount,
  ]) {
    part(page);
  }
  return page;
}
