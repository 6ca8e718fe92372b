import { showNote } from "../boards/note.js";
import { find, setText } from "../lib/dom.js";
import { count, resultTime } from "../lib/format.js";
import { offerShare } from "../lib/share.js";
import { fetchResult } from "../net/api.js";
import { isMove } from "../rules/log.js";

/** @import { View } from "../net/live-game.js" */

const RANK_RETRIES_MS = [0, 2000, 5000, 15_000];
/** @type {Record<string, string>} */
const CAUSES = {
  "attempt expired": " An attempt ends an hour after its day does.",
  "sprint expired": " It counts as 15:00.",
  "sprint resigned": " It counts as 15:00.",
};

/** The result panel of a finished game. The player can close it to look at the table. */
export class ResultPanel {
  #panel;
  #opener;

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
   * @param {View} view The view of a finished game.
   * @param {number} timeMs
   * @returns {string} The result, to be read aloud.
   */
  announce({ game, shown, status }, timeMs) {
    const own = game.role === "player";
    const won = status === "won";
    const moves = movesText(game, shown.moves);
    const { par, race, rival, gentle } = this.#panel.dataset;
    const cause = game.void ? " It counts neither way." : (CAUSES[`${game.kind} ${status}`] ?? "");
    const win = game.kind === "practice" && !gentle ? `${moves} · Unranked` : moves;
    // A player can complete the deal and still lose the race.
    const deed = won && (race || rival) ? "finished" : status;
    const fields = {
      title: status === "expired" ? "Time ran out" : `${own ? "You" : game.player} ${deed}`,
      // An imported record that was already won has no time to show.
      time: won && timeMs && !gentle ? resultTime(timeMs) : "",
      detail: won ? win : `The game ended after ${moves}.${cause}`,
      par: won && par ? parText(shown.moves, Number(par)) : "",
    };
    for (const [field, text] of Object.entries(fields)) this.#write(field, text);
    if (won && own && this.#panel.querySelector("[data-share]")) this.#addPlacing(moves);
    this.#panel.dataset.status = status;
    const next = find(this.#panel, `[data-next~="${won ? "won" : "lost"}"]`);
    next.classList.add("primary");
    const step = next.closest("form") ?? next;
    step.parentElement?.prepend(step);
    this.#opener.hidden = false;
    this.#open();
    return Object.values(fields).filter(Boolean).join(". ");
  }

  /** @param {string} moves */
  async #addPlacing(moves) {
    const panel = this.#panel;
    const share = find(panel, "[data-share]");
    const invitation = panel.querySelector("[data-invitation]");
    // Show these before the request, so that no button shifts when the response arrives.
    share.hidden = false;
    invitation?.removeAttribute("hidden");
    for (const wait of RANK_RETRIES_MS) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      const result = await fetchResult(share.dataset.share ?? "");
      if (!result) continue;
      const place = `Rank ${result.rank} of ${result.winners}${result.proven ? ", proven" : ""}`;
      if (result.rank) this.#write("detail", `${moves} · ${place}`);
      setText(find(panel, "[data-highlights]"), result.highlights.join("\n"));
      showNote(result);
      if (!result.guest) invitation?.remove();
      return offerShare(panel, result);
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

/**
 * @param {View["game"]} game
 * @param {number} moves
 */
function movesText({ log, head_start, role }, moves) {
  const given = log.slice(0, head_start).filter(isMove).length;
  if (!given) return count(moves, "move");
  const whose = role === "player" ? "your" : "the player’s";
  return `${count(moves, "move")}, ${moves - given || "none"} of them ${whose} own`;
}

/**
 * @param {number} moves
 * @param {number} par
 */
function parText(moves, par) {
  if (moves === par) return `Level with the par of ${par}`;
  return `${Math.abs(moves - par)} ${moves > par ? "over" : "under"} the par of ${par}`;
}
