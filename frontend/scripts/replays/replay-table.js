/** One replay on one table. Every position is worked out beforehand, so seeking only draws. */

import { faceUp } from "../rules/hidden.js";
import { fold } from "../rules/log.js";
import { progress } from "../rules/moves.js";
import { Table } from "../table/table.js";
import { framesOf } from "./playback.js";

/** @typedef {import("../net/messages.js").Replay} Recording */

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

  /** Whether the server revealed any card that was dealt face down. */
  get hasHiddenCards() {
    return faceUp(this.replay.rule_set, this.replay.opening, this.replay.deal).exposed.length > 0;
  }

  /**
   * @param {number} index
   * @param {{animate: boolean, showsHidden: boolean}} options
   */
  show(index, { animate, showsHidden }) {
    const { position, lastMove } = this.states[index];
    const { rule_set: rules, deal } = this.replay;
    const shown = showsHidden ? faceUp(rules, position, deal) : { position, exposed: [] };
    this.#table.show(shown.position, { lastMove, animate, rules, exposed: shown.exposed });
  }
}
