import { LiveBoard } from "../boards/board.js";
import { offerOwnResult } from "../boards/own-result.js";
import { find, setText } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { refreshParts } from "../lib/fresh.js";
import { drawPictures } from "../lib/pictures.js";
import { settings } from "../lib/settings.js";
import { startCountdown } from "./countdown.js";
import { offerHomeScreen } from "./home-screen.js";

drawPictures();
startCountdown(find(document, "[data-countdown]"));
offerOwnResult();
offerHomeScreen();
document.querySelector("#first-daily")?.addEventListener("toggle", () => {
  settings.set("warmup", "done");
});

new LiveBoard(find(document, "[data-board]"), (total, own) => {
  const rank = document.querySelector("[data-own-rank]");
  if (rank && own) setText(rank, `${ordinal(own.rank)} of ${total}`);
  // A moderator has ruled on the win, or it was played in another window.
  else if (own && !document.querySelector('[data-fresh="headline"]')) location.reload();
  else if (own || (rank && own === null)) refreshParts();
});
