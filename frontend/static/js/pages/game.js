import { advise } from "./game/advice.js";
import { commentate } from "./game/commentary.js";
import { addControls } from "./game/controls.js";
import { showEnding } from "./game/ending.js";
import { addKeyboard } from "./game/keyboard.js";
import { GamePage } from "./game/page.js";
import { showStatus } from "./game/status.js";

const page = new GamePage();
// Where several have a standing notice, the earliest is shown.
for (const part of [showStatus, addControls, advise, addKeyboard, commentate, showEnding]) {
  part(page);
}
