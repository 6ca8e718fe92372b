/** What every page runs. */

import { answerCalls } from "../events/awaited.js";
import { watchFrame } from "./frame.js";
import { wireHelpMenu } from "./help-menu.js";
import { wireSettings } from "./settings-dialog.js";
import "./waiting-moves.js";
import "./installed.js";

answerCalls();
if (document.querySelector("[data-settings]")) wireSettings();
if (document.querySelector("[data-help-menu]")) {
  watchFrame();
  wireHelpMenu();
}
