/** What every page runs. */

import { watchFrame } from "./frame.js";
import { wireHelpMenu } from "./help-menu.js";
import { wireSettings } from "./settings-dialog.js";
import "./waiting-moves.js";
import "./installed.js";

if (document.querySelector("[data-settings]")) wireSettings();
if (document.querySelector("[data-help-menu]")) {
  watchFrame();
  wireHelpMenu();
}
