import { followBoard } from "../boards/board.js";
import { offerOwnResult } from "../boards/own-result.js";
import { find } from "../lib/dom.js";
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
followBoard();
