/** Lists a review's highlights and findings, and shows the selected finding on the table. */

import { find } from "../../lib/dom.js";
import { moveText } from "../../lib/format.js";
import { element, row, write } from "./fields.js";
import { signOf } from "./viewer.js";

/** @import { Finding, Highlight, Review } from "#api" */
/** @import { Mark } from "../../table/arrows.js" */
/** @import { Viewer } from "./viewer.js" */

/** @type {Record<string, string>} */
const WHY_BETTER = { detour: "Shorter", lucky: "Safer" };

export class Findings {
  #stage;
  #viewer;
  /** @type {Finding[]} */
  #all = [];
  /** @type {Finding | undefined} */
  #chosen;

  /**
   * @param {HTMLElement} stage
   * @param {Viewer} viewer
   */
  constructor(stage, viewer) {
    this.#stage = stage;
    this.#viewer = viewer;
    viewer.addEventListener("seek", () => this.#show());
    for (const button of stage.querySelectorAll('[data-do="turn"]')) {
      button.addEventListener("click", () => viewer.reveal((this.#chosen?.seq ?? 1) - 1));
    }
  }

  /** @param {Review} review */
  take({ findings, highlights, withheld }) {
    const [stage, viewer] = [this.#stage, this.#viewer];
    this.#all = findings;
    const rows = findings.map((finding) => {
      const item = row(signOf(finding), finding.title, () => this.#choose(finding));
      item.className = finding.kind;
      find(item, "b").ariaHidden = "true";
      return item;
    });
    find(stage, "[data-findings] ol").replaceChildren(...rows);
    find(stage, "[data-findings]").hidden = !findings.length;
    find(stage, "[data-withheld]").hidden = !withheld;
    const hasMistake = findings.some(({ kind }) => kind === "mistake" || kind === "risk");
    stage.querySelector("[data-practise]")?.toggleAttribute("hidden", !hasMistake);
    find(stage, "[data-highlights]").replaceChildren(...highlights.map((h) => this.#itemOf(h)));

    const first = highlights.map((each) => this.#about(each)).find(Boolean);
    const earlier = this.#chosen;
    const same = (/** @type {Finding} */ { seq, kind }) =>
      seq === earlier?.seq && (kind === "detour") === (earlier.kind === "detour");
    this.#chosen = (viewer.wasMoved && findings.find(same)) || first;
    // Jump to the first finding, unless the player has started stepping through the game.
    if (first && !viewer.wasMoved) {
      viewer.seek(first.seq - 1);
      viewer.wasMoved = false;
    }
    this.#show();
  }

  /** @param {Highlight} highlight */
  #about({ seq, text }) {
    const here = this.#all.filter((finding) => finding.seq === seq);
    return here.find(({ title }) => text.startsWith(title)) ?? here[0];
  }

  /** @param {Highlight} highlight */
  #itemOf(highlight) {
    const { seq, text } = highlight;
    if (!seq) return element("li", element("span", text));
    const [button, finding] = [element("button", text), this.#about(highlight)];
    button.addEventListener("click", () =>
      finding ? this.#choose(finding) : this.#viewer.reveal(seq - 1),
    );
    return element("li", button);
  }

  /** @param {Finding} finding */
  #choose(finding) {
    this.#chosen = finding;
    this.#viewer.seek(finding.seq - 1);
    find(this.#stage, "[data-chosen]").scrollIntoView({ block: "nearest" });
    this.#viewer.scrollToTable();
  }

  #show() {
    const [stage, viewer] = [this.#stage, this.#viewer];
    const finding = viewer.isOnGame ? this.#chosen : undefined;
    stage.querySelectorAll("[data-findings] li button").forEach((button, at) => {
      button.ariaCurrent = String(this.#all[at] === finding);
    });
    find(stage, "[data-chosen]").hidden = !finding;
    stage.toggleAttribute("data-at-turn", finding?.seq === viewer.index + 1);
    viewer.mark(finding ? this.#marksOf(finding) : []);
    if (!finding) return;
    const { seq, kind, better_move: better, message } = finding;
    write(stage, "number", `Move ${viewer.numberOf(seq)}`);
    write(stage, "played", moveText(viewer.replay.moves[seq - 1].move));
    write(stage, "why-better", WHY_BETTER[kind] ?? "Kept the win");
    write(stage, "better", better && moveText(better));
    write(stage, "reason", message);
    find(stage, "[data-better]").hidden = !better;
  }

  /**
   * Marks the move played, a better move, and the card that the played move left stuck.
   * @param {Finding} finding
   */
  #marksOf({ seq, better_move: better, card }) {
    const { index, replay } = this.#viewer;
    /** @type {Mark[]} */
    const marks = [];
    if (index === seq - 1) marks.push({ move: replay.moves[index].move, tone: "bad" });
    if (index === seq - 1 && better) marks.push({ move: better, tone: "good" });
    if (card && (index === seq - 1 || index === seq)) marks.push({ card, tone: "bad" });
    return marks;
  }
}
