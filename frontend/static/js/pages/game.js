import { advise } from "./game/advice.js";
import { commentate } from "./game/commentary.js";
import { addControls } from "./game/controls.js";
import { showEnding } from "./game/ending.js";
import { addKeyboard } from "./game/keyboard.js";
import { GamePage } from "./game/page.js";
import { addPause } from "./game/pause.js";
import { showStatus } from "./game/status.js";
import { showWatcherCount } from "./game/watcher-count.js";

// A racer's page loads during the countdown, and asks for its cards at zero.
const isRace = document.querySelector("[data-rivals]");
const race = isRace && (await import("./game/race.js").catch(() => null));
await race?.started;

const page = new GamePage();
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
race?.showRace(page);
if (page.stage.querySelector("[data-ghost]")) {
  import("./game/ghost.js").then(({ raceGhost }) => raceGhost(page));
}
