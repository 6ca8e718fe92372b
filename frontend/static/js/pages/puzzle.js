import { LiveGame } from "../net/live-game.js";
import { commentate } from "./game/commentary.js";
import { addKeyboard } from "./game/keyboard.js";
import { GamePage } from "./game/page.js";
import { showStatus } from "./game/status.js";
import { guide } from "./puzzle/guidance.js";
import { showHiddenCards } from "./puzzle/hidden-cards.js";
import { offerLink } from "./puzzle/link.js";
import { showVerdict } from "./puzzle/verdict.js";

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
