import { LiveBoard } from "../boards/board.js";
import { find, setText } from "../lib/dom.js";
import { offerOwnResult } from "../lib/share.js";
import { startCountdown } from "./today/countdown.js";

startCountdown(find(document, "[data-countdown]"));
offerOwnResult();

new LiveBoard(find(document, "[data-board]"), (total, own) => {
  const rank = document.querySelector("[data-own-rank]");
  if (rank && own) setText(rank, `${own.rank} of ${total}`);
});
