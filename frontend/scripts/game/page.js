import { find } from "../lib/dom.js";
import { Notice } from "../lib/notice.js";
import { sound } from "../lib/sound.js";
import { showConnection } from "../net/connection-status.js";
import { refusal } from "../rules/moves.js";
import { Table } from "../table/table.js";
import { Voice } from "../table/voice.js";

/** @import { Listener, LiveGame, View } from "../net/live-game.js" */
/** @import { LocalGame } from "../offline/local-game.js" */
/** @import { Position, RuleSet } from "../rules/types.js" */
/** @typedef {(id: string, listener: Listener) => LiveGame | LocalGame} Open */

/**
 * A live game on a table. Every other feature of the page is a "part": a function that receives
 * this object and hooks in through `onView`, `stand` and `command`.
 */
export class GamePage {
  stage = find(document, "[data-game]");
  id = this.stage.dataset.game ?? "";
  notice = new Notice(find(this.stage, "[data-notice]"));
  voice = new Voice(this.stage);
  table = new Table(find(this.stage, "[data-table]"), {
    onMove: (move) => this.play(move),
    onRefuse: (tried) => this.#explain(tried),
  });
  listener = {
    onChange: () => this.draw(),
    onNotice: (/** @type {string} */ text) => this.notice.say(text),
  };

  /** @type {(rules: RuleSet, position: Position) => {position: Position, exposed?: string[]}} What to draw. */
  reveal = (_, position) => ({ position });

  /** @type {((view: View) => void)[]} */
  #followers = [];
  /** @type {((view: View) => string)[]} */
  #standing = [];
  /** The state last drawn. An acknowledgement that changes nothing must not interrupt a drag. */
  #drawn = "";

  /** @param {Open} open */
  constructor(open) {
    this.live = open(this.id, this.listener);
  }

  /** @param {(view: View) => void} follow Called after the table is drawn, on every change. */
  onView(follow) {
    this.#followers.push(follow);
  }

  /** @param {(view: View) => string} read Returns a persistent notice, or "" for none. */
  stand(read) {
    this.#standing.push(read);
  }

  /**
   * Wires a button that is enabled only while the game is playable and not paused.
   * @param {string} name The button's `data-do` value.
   * @param {() => void} run
   * @param {(view: View) => boolean} [enabled]
   */
  command(name, run, enabled = () => true) {
    const button = this.button(name);
    if (!button) return;
    button.addEventListener("click", (event) => {
      // A click returns the focus to the table. Pressing Enter leaves it on the button.
      if (event.detail) this.focusTable();
      run();
    });
    this.onView((view) => {
      const off = this.live.isPaused || !(view.canPlay && enabled(view));
      if (off && document.activeElement === button) this.focusTable();
      button.toggleAttribute("disabled", off);
    });
  }

  /**
   * A watcher's page has no commands.
   * @param {string} name
   * @returns {HTMLButtonElement | null}
   */
  button(name) {
    return this.stage.querySelector(`[data-do="${name}"]`);
  }

  focusTable() {
    this.table.element.focus({ preventScroll: true });
  }

  /** @param {string} move */
  play(move) {
    this.notice.say("");
    this.live.play(move);
  }

  /**
   * Plays `restart` or `resign` if the player confirms it.
   * @param {string} move
   */
  confirm(move, onYes = () => this.play(move)) {
    const dialog = /** @type {HTMLDialogElement} */ (find(document, `[data-confirm="${move}"]`));
    dialog.returnValue = "";
    dialog.onclose = () => dialog.returnValue === "yes" && onYes();
    dialog.showModal();
  }

  draw() {
    const { view, connection } = this.live;
    if (this.stage.dataset.line !== connection) {
      showConnection(find(this.stage, "[data-connection]"), connection);
      this.stage.dataset.line = connection;
    }
    if (!view) return;
    const { lastMove } = view.shown;
    const { position, exposed } = this.reveal(view.game.rule_set, view.shown.position);
    const { legal, game } = view;
    const next = JSON.stringify([position, legal, lastMove]);
    const animate = this.#drawn !== "";
    if (next !== this.#drawn) {
      this.table.show(position, { legal, lastMove, animate, rules: game.rule_set, exposed });
    }
    this.#drawn = next;
    for (const follow of this.#followers) follow(view);
    this.notice.stand(this.#standing.map((read) => read(view)).find(Boolean) ?? "");
  }

  /** @param {string} tried An illegal move, or a card that has no legal move. */
  #explain(tried) {
    const { view } = this.live;
    if (!view?.canPlay) return;
    sound("refuse");
    this.notice.say(refusal(view.game.rule_set, view.shown.position, tried) ?? "");
  }
}
