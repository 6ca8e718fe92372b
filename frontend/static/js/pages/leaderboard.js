import { LiveBoard } from "../widgets/board.js";
import { find, setText } from "../widgets/dom.js";

const board = find(document, "[data-board]");
const pager = find(document, "[data-pager]");

new LiveBoard(board, (total) => {
  const pages = Math.ceil(total / Number(board.dataset.limit));
  pager.hidden = pages < 2;
  setText(find(pager, "[data-pages]"), String(pages));
  find(pager, '[rel="next"]').hidden = Number(board.dataset.page) >= pages;
});
