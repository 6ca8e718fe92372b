/** The review's table and playback, showing either the game or the solver's win. */

import { find, setText } from "../../lib/dom.js";
import { onPress } from "../../lib/press.js";
import { retryFrom } from "../../net/api.js";
import { fold } from "../../rules/log.js";
import { showMeters } from "../../table/meters.js";
import { Table } from "../../table/table.js";
import { framesOf, Playback } from "../playback.js";
import { Timeline } from "../timeline.js";

/** @import { Finding, Review } from "#api" */
/** @import { Replay } from "../../net/messages.js" */
/** @import { Mark } from "../../table/arrows.js" */

const VERDICTS = { winnable: "Winnable", unwinnable: "Lost", unknown: "Can’t tell" };

/** @param {Finding} finding */
export const signOf = ({ kind }) => (kind === "detour" ? "↷" : kind === "lucky" ? "?" : "✕");

/** Fires `seek` after each change of position. */
export class Viewer extends EventTarget {
  /** How many entries of the displayed log have been played. */
  index = 0;
  /** Whether the player has chosen a position. */
  wasMoved = false;
  #stage;
  #table;
  #timeline;
  #playback;
  #game;
  #line;
  /** @type {Review | null} */
  #review = null;

  /**
   * @param {HTMLElement} stage
   * @param {Replay} replay
   */
  constructor(stage, replay) {
    super();
    this.replay = replay;
    this.#stage = stage;
    this.#table = new Table(find(stage, "[data-table]"));
    this.#timeline = new Timeline(find(stage, "[data-playback] input"));
    this.#game = this.#lineOf(replay.moves);
    this.#line = this.#game;
    this.#playback = new Playback(find(stage, "[data-playback]"), this.#game.frames, (at, isStep) =>
      this.#draw(at, isStep),
    );
    this.wasMoved = false;
    addEventListener("keydown", (event) => this.#playback.handleKey(event));
    find(stage, '[data-do="par"]').addEventListener("click", () => this.#showPar());
    find(stage, '[data-do="leave-par"]').addEventListener("click", () => {
      this.reveal(0);
      find(stage, '[data-do="retry"]').focus();
    });
    onPress(find(stage, '[data-do="retry"]'), async () => {
      const answer = await retryFrom(replay.id, this.index);
      setText(find(stage, "[data-refusal]"), answer.ok ? "" : answer.message);
      return answer.ok && `/games/${answer.body.id}`;
    });
  }

  get isOnGame() {
    return this.#line === this.#game;
  }

  /** Whether the odds of the position in view may be asked for. */
  get hasOdds() {
    const isOpen = this.#review !== null && !this.#review.withheld;
    return isOpen && this.isOnGame && this.#game.states[this.index].status === "playing";
  }

  /**
   * The move number of a log entry, not counting undos and restarts.
   * @param {number} seq
   */
  numberOf(seq) {
    return this.#game.states[seq].moves;
  }

  /** @param {Review} review */
  take(review) {
    this.#review = review;
    for (const { seq } of review.findings) {
      this.#game.frames[seq - 1].label = `Before move ${this.numberOf(seq)} of ${review.moves}`;
    }
    if (this.isOnGame) this.#markTimeline();
    this.#annotate();
  }

  /** @param {number} index An index in the game's log. */
  seek(index) {
    if (this.isOnGame) return this.#playback.seek(index);
    this.#line = this.#game;
    this.#playback.load(this.#game.frames, index);
    this.#markTimeline();
  }

  /** @param {number} index */
  reveal(index) {
    this.seek(index);
    this.scrollToTable();
  }

  scrollToTable() {
    find(this.#stage, ".felt").scrollIntoView({ block: "nearest" });
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.#table.mark(marks);
  }

  /** @param {{move: string, turned: string[], elapsed_ms: number}[]} log */
  #lineOf(log) {
    const { rule_set: rules, opening } = this.replay;
    return { states: fold(rules, opening, log), frames: framesOf(log) };
  }

  #showPar() {
    const log = (this.#review?.par_line ?? []).map((entry) => ({ ...entry, elapsed_ms: 0 }));
    this.#line = this.#lineOf(log);
    // The playback paces itself by the frames' times.
    const frames = this.#line.frames.map((frame, at) => ({ ...frame, elapsedMs: at * 1000 }));
    this.#playback.load(frames, 0);
    this.#timeline.show(frames.map(() => "winnable"));
    find(this.#stage, '[data-playback] [data-do="toggle"]').focus();
    this.scrollToTable();
  }

  #markTimeline() {
    const { verdicts = [], findings = [] } = this.#review ?? {};
    const pins = findings
      .filter(({ kind }) => kind !== "detour")
      .map((finding) => ({ index: finding.seq, text: signOf(finding), kind: finding.kind }));
    this.#timeline.show(verdicts.slice(0, this.#game.frames.length), pins);
  }

  /**
   * @param {number} index
   * @param {boolean} isStep
   */
  #draw(index, isStep) {
    this.index = index;
    this.wasMoved = true;
    const { position, lastMove } = this.#line.states[index];
    this.#table.show(position, { lastMove, animate: isStep, rules: this.replay.rule_set });
    this.#annotate();
    this.dispatchEvent(new Event("seek"));
  }

  #annotate() {
    const stage = this.#stage;
    const { moves, status } = this.#line.states[this.index];
    const verdict = this.isOnGame ? this.#review?.verdicts[this.index] : "winnable";
    const label = find(stage, "[data-standing]");
    const standing = status === "won" ? "Won" : verdict ? VERDICTS[verdict] : "";
    label.dataset.verdict = verdict ?? "";
    setText(label, this.isOnGame ? standing : "The solver’s win");
    showMeters(stage, this.#line.frames[this.index].elapsedMs, moves);
    const retry = find(stage, '[data-do="retry"]');
    retry.toggleAttribute("disabled", status === "won");
    retry.hidden = !this.isOnGame;
    find(stage, '[data-do="leave-par"]').hidden = this.isOnGame;
    const odds = find(stage, '[data-do="odds"]');
    odds.hidden = !this.isOnGame || (this.#review?.withheld ?? true);
    odds.toggleAttribute("disabled", !this.hasOdds);
  }
}
