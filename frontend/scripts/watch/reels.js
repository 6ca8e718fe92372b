/** The two things that Watch's table plays: a recording, and a live game. */

import { isFinal, LiveGame } from "../net/live-game.js";
import { EVEN_MS } from "../replays/pacing.js";
import { fold } from "../rules/log.js";

/** @import { Folded, RuleSet } from "../rules/types.js" */
/** @typedef {Pick<import("../net/messages.js").Replay, "rule_set" | "opening" | "moves">} Recording */

/**
 * @typedef {object} Screen
 * @property {(state: Folded, rules: RuleSet, animate: boolean) => void} draw
 * @property {(elapsedMs: number | null) => void} setClock
 * @property {() => void} onEnd
 */

const DWELL_MS = { shortest: 250, longest: 1500 };
/** A longer game is played faster, down to the shortest dwell. */
const AIM_MS = 90_000;
const LAST_LOOK_MS = 3000;
/** As `STILL_MS` in games/watching.py. */
const STILL_MS = 30_000;
const CLOCK_MS = 500;

export class RecordedReel {
  #recording;
  #screen;
  #states;
  #longestMs;
  #index = 0;
  #timer = 0;

  /**
   * @param {Recording} recording
   * @param {Screen} screen
   */
  constructor(recording, screen) {
    this.#recording = recording;
    this.#screen = screen;
    this.#states = fold(recording.rule_set, recording.opening, recording.moves);
    this.#longestMs = Math.min(DWELL_MS.longest, AIM_MS / this.#states.length);
    this.#draw();
  }

  /** @param {boolean} on */
  run(on) {
    clearTimeout(this.#timer);
    if (!on) return;
    const { moves } = this.#recording;
    if (this.#index === moves.length) {
      this.#timer = setTimeout(this.#screen.onEnd, LAST_LOOK_MS);
      return;
    }
    const gap = moves[this.#index].elapsed_ms - this.#elapsedMs || EVEN_MS;
    const advance = () => {
      this.#index++;
      this.#draw();
      this.run(true);
    };
    this.#timer = setTimeout(advance, Math.max(DWELL_MS.shortest, Math.min(this.#longestMs, gap)));
  }

  close() {
    this.run(false);
  }

  get #elapsedMs() {
    return this.#recording.moves[this.#index - 1]?.elapsed_ms ?? 0;
  }

  #draw() {
    const { rule_set: rules, moves } = this.#recording;
    this.#screen.draw(this.#states[this.#index], rules, this.#index > 0);
    this.#screen.setClock(moves.at(-1)?.elapsed_ms ? this.#elapsedMs : null);
  }
}

/** At rest it keeps a socket open only until it has a position to show. */
export class LiveReel {
  #game;
  #screen;
  /** @type {LiveGame | null} */
  #live = null;
  #isRunning = false;
  #drawn = -1;
  #ending = 0;
  #ticking = 0;

  /**
   * @param {string} game
   * @param {Screen} screen
   */
  constructor(game, screen) {
    this.#game = game;
    this.#screen = screen;
  }

  /** @param {boolean} on */
  run(on) {
    this.close();
    this.#isRunning = on;
    if (!on && this.#drawn >= 0) return;
    this.#live = new LiveGame(this.#game, { onChange: () => this.#draw(), onNotice() {} });
    if (!on) return;
    this.#endIn(STILL_MS);
    this.#ticking = setInterval(() => this.#tick(), CLOCK_MS);
  }

  close() {
    this.#live?.close();
    this.#live = null;
    clearTimeout(this.#ending);
    clearInterval(this.#ticking);
  }

  /** @param {number} ms */
  #endIn(ms) {
    clearTimeout(this.#ending);
    if (this.#isRunning) this.#ending = setTimeout(this.#screen.onEnd, ms);
  }

  #tick() {
    if (this.#live?.view) this.#screen.setClock(this.#live.clock.elapsedMs);
  }

  #draw() {
    const { view, connection } = this.#live ?? {};
    if (view && view.seq !== this.#drawn) {
      this.#screen.draw(view.shown, view.game.rule_set, this.#drawn >= 0);
      this.#drawn = view.seq;
      this.#tick();
      this.#endIn(STILL_MS);
    }
    if (connection === "refused" || isFinal(view?.status ?? "")) this.#endIn(LAST_LOOK_MS);
    if (view && !this.#isRunning) this.close();
  }
}
