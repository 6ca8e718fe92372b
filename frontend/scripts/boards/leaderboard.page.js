import { find, setText } from "../lib/dom.js";
import { LiveBoard } from "./board.js";
import { Histogram } from "./histogram.js";
import { offerOwnResult } from "./own-result.js";

const board = find(document, "[data-board]");
const pager = find(document, "[data-pager]");
const chart = find(document, "[data-histogram]");
const histogram = new Histogram(chart);
const firstOwnMs = chart.dataset.ownMs ? Number(chart.dataset.ownMs) : undefined;

histogram.update(Number(board.dataset.winners), firstOwnMs);
offerOwnResult();

new LiveBoard(board, (total, own) => {
  histogram.update(total, own?.time_ms ?? firstOwnMs);
  const pages = Math.ceil(total / Number(board.dataset.limit));
  pager.hidden = pages < 2;
  setText(find(pager, "[data-pages]"), String(pages));
  find(pager, '[rel="next"]').hidden = Number(board.dataset.page) >= pages;
});
