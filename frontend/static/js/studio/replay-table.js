/** One replay on one table. Every position is worked out beforehand, so seeking only draws. */

import { FACE_DOWN } from "../rules/cards.js";
import { fold } from "../rules/log.js";
import { progress } from "../rules/moves.js";
import { Table } from "../table/table.js";
import { framesOf } from "./playback.js";

/** @typedef {import("../net/messages.js").Replay} Recording */

const DEALT_TO_A_PILE = 5;

export class ReplayTable {
  #table;

  /**
   * @param {HTMLElement} element
   * @param {Recording} replay
   */
  constructor(element, replay) {
    this.replay = replay;
    this.frames = framesOf(replay.moves);
    this.states = fold(replay.rule_set, replay.opening, replay.moves);
    this.progress = this.frames.map((_, i) => progress(replay.rule_set, this.states[i].position));
    this.#table = new Table(element);
  }

  /** Whether the server named any card that was dealt face down. */
  get hasHiddenCards() {
    const isNamed = (/** @type {string} */ card) => card !== FACE_DOWN;
    const { piles } = this.replay.opening;
    return this.#faceUp(piles).flat().filter(isNamed).length > piles.flat().filter(isNamed).length;
  }

  /**
   * @param {number} index
   * @param {{animate: boolean, showsHidden: boolean}} options
   */
  show(index, { animate, showsHidden }) {
    const { position, lastMove } = this.states[index];
    const piles = showsHidden ? this.#faceUp(position.piles) : position.piles;
    const exposed = piles.flatMap((pile, i) =>
      pile.filter((card, height) => card !== position.piles[i][height]),
    );
    const rules = this.replay.rule_set;
    this.#table.show({ ...position, piles }, { lastMove, animate, rules, exposed });
  }

  /**
   * A face-down card never moves, so its place in the deal names it, unless that is `??` too.
   * @param {string[][]} piles
   */
  #faceUp(piles) {
    const { deal } = this.replay;
    return piles.map((pile, i) =>
      pile.map((card, height) => (card === FACE_DOWN ? deal[i * DEALT_TO_A_PILE + height] : card)),
    );
  }
}
