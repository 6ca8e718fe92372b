import { commentate } from "../game/commentary.js";
import { addKeyboard } from "../game/keyboard.js";
import { GamePage } from "../game/page.js";
import { showStatus } from "../game/status.js";
import { LiveGame } from "../net/live-game.js";
import { guide } from "./guidance.js";
import { showHiddenCards } from "./hidden-cards.js";
import { offerLink } from "./link.js";
import { showVerdict } from "./verdict.js";

const page = new GamePage((id, listener) => new LiveGame(id, listener));
for (const part of [
  showHiddenCards,
  showStatus,
  guide,
  addKeyboard,
  commentate,
  showVerdict,
  offerLink,
]) {
  part(page);
}
