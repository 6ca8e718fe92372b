import { advise } from "./advice.js";
import { teach } from "./captions.js";
import { commentate } from "./commentary.js";
import { addControls } from "./controls.js";
import { showEnding } from "./ending.js";
import { offerFinish } from "./finish.js";
import { addKeyboard } from "./keyboard.js";
import { GamePage } from "./page.js";
import { addPause } from "./pause.js";
import { showStatus } from "./status.js";
import { showWatcherCount } from "./watcher-count.js";

/**
 * Creates a game page with the parts that every game has.
 * @param {import("./page.js").Open} open
 */
export function openGame(open) {
  const page = new GamePage(open);
  // If several parts have a persistent notice, the first in this list is shown.
  for (const part of [
    showStatus,
    addControls,
    advise,
    teach,
    offerFinish,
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
