import { LiveBoard } from "../boards/board.js";
import { fillOffers } from "../game/ghost-offers.js";
import { find, setText } from "../lib/dom.js";
import { refreshParts } from "../lib/fresh.js";
import { drawPictures } from "../lib/pictures.js";
import { offerOwnResult } from "../lib/share.js";
import { startCountdown } from "./countdown.js";

const FAN = ["KS", "QH", "JC"];

for (const [place, card] of document.querySelectorAll(".fan > *").entries()) {
  card.setAttribute("data-face", FAN[place]);
}
drawPictures();
startCountdown(find(document, "[data-countdown]"));
offerOwnResult();
const ghosts = document.querySelector("[data-ghost-offers]");
if (ghosts instanceof HTMLElement) fillOffers(ghosts);

new LiveBoard(find(document, "[data-board]"), (total, own) => {
  const rank = document.querySelector("[data-own-rank]");
  if (rank && own) setText(rank, `${own.rank} of ${total}`);
  // A moderator has ruled on the win, or it was played in another window.
  else if (own && !document.querySelector("[data-fresh]")) location.reload();
  else if (own || (rank && own === null)) refreshParts();
});
