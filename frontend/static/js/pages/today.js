import { LiveBoard } from "../widgets/board.js";
import { startCountdown } from "../widgets/countdown.js";
import { find, setText } from "../widgets/dom.js";
import { offerOwnResult } from "../widgets/share.js";

startCountdown(find(document, "[data-countdown]"));
offerOwnResult();

new LiveBoard(find(document, "[data-board]"), (total, own) => {
  const rank = document.querySelector("[data-own-rank]");
  if (rank && own) setText(rank, `${own.rank} of ${total}`);
});
