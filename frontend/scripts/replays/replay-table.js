/** One replay on one table. Every position is worked out beforehand, so seeking only draws. */

import { FACE_DOWN } from "../rules/cards.js";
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
    this.draw(this.states[index], animate, showsHidden ? this.replay.deal : []);
  }

  /**
   * Shows any position of this deal.
   * @param {import("../rules/types.js").Folded} state
   * @param {boolean} animate
   * @param {string[]} cards Shown face up even if they lie face down.
   */
  draw({ position, lastMove }, animate, cards) {
    const { rule_set: rules, deal } = this.replay;
    if (!cards.length) return this.#table.show(position, { lastMove, animate, rules });
    const known = deal.map((card) => (cards.includes(card) ? card : FACE_DOWN));
    const { position: shown, exposed } = faceUp(rules, position, known);
    this.#table.show(shown, { lastMove, animate, rules, exposed });
  }

  /** @param {import("../table/arrows.js").Mark[]} marks */
  mark(marks) {
    this.#table.mark(marks);
  }
}
