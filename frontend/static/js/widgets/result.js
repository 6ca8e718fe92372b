import { fetchBoard } from "../net/api.js";
import { find, setText } from "./dom.js";
import { count, resultTime } from "./format.js";

/** @import { View } from "../net/live-game.js" */

const RANK_RETRIES_MS = [0, 2000, 5000, 15_000];

/** The panel that ends a game. It can be put aside to look at the table. */
export class ResultPanel {
  #panel;
  #opener;
  #announced = false;

  /**
   * @param {HTMLElement} panel
   * @param {HTMLElement} opener
   */
  constructor(panel, opener) {
    this.#panel = panel;
    this.#opener = opener;
    opener.addEventListener("click", () => this.#open());
    find(panel, '[data-do="hide-result"]').addEventListener("click", () => this.#close());
    panel.addEventListener("keydown", (event) => event.key === "Escape" && this.#close());
  }

  /**
   * @param {View} view Of a finished game.
   * @param {number} timeMs
   */
  announce({ game, shown, status }, timeMs) {
    if (this.#announced) return;
    this.#announced = true;
    const own = game.role === "player";
    const who = own ? "You" : game.player;
    const moves = count(shown.moves, "move");
    this.#panel.dataset.status = status;
    this.#write("title", status === "expired" ? "Time ran out" : `${who} ${status}`);
    if (status === "won") {
      // A record that was already won took no time here.
      if (timeMs) this.#write("time", resultTime(timeMs));
      const practice = game.head_start ? "begun from a record" : "unranked";
      this.#write("detail", game.ranked ? moves : `${moves}, ${practice}`);
      if (own && game.ranked && game.date) this.#addRank(game.date, moves);
    } else {
      const cause = status === "expired" ? " An attempt ends an hour after its day does." : "";
      this.#write("detail", `The game ended after ${moves}.${cause}`);
    }
    this.#opener.hidden = false;
    this.#open();
  }

  /**
   * @param {string} day
   * @param {string} moves
   */
  async #addRank(day, moves) {
    for (const wait of RANK_RETRIES_MS) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      const board = await fetchBoard(day);
      if (board?.me)
        return this.#write("detail", `${moves} · Rank ${board.me.rank} of ${board.total}`);
    }
  }

  /**
   * @param {string} field
   * @param {string} text
   */
  #write(field, text) {
    setText(find(this.#panel, `[data-field="${field}"]`), text);
  }

  #open() {
    this.#panel.hidden = false;
    this.#panel.focus();
  }

  #close() {
    this.#panel.hidden = true;
    this.#opener.focus();
  }
}
