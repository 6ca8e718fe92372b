/** The two views of a ghost: a table of its own or, in a challenge, only its progress. */

import { find } from "../lib/dom.js";
import { fold } from "../rules/log.js";
import { progress } from "../rules/moves.js";
import { Table } from "../table/table.js";

/** @import { View } from "../net/live-game.js" */
/** @import { Ghost } from "../net/messages.js" */
/** @import { Folded } from "../rules/types.js" */
/**
 * @typedef {object} GhostView
 * @property {(game: View["game"], nowMs: number) => {placed: number, status: string}} showAt
 * @property {() => void} shrink
 */

/**
 * @param {HTMLElement} panel
 * @param {Ghost} ghost
 * @param {() => void} focusTable Focuses the player's own table.
 * @returns {GhostView}
 */
export function onTable(panel, ghost, focusTable) {
  const table = new Table(find(panel, "[data-ghost-table]"));
  const zoom = find(panel, "[data-ghost-zoom]");
  /** @type {Folded[] | undefined} */
  let trail;
  let played = -1;

  /** @param {boolean} on */
  function enlarge(on) {
    panel.classList.toggle("enlarged", on);
    zoom.ariaExpanded = String(on);
  }

  zoom.addEventListener("click", (event) => {
    enlarge(zoom.ariaExpanded !== "true");
    if (event.detail && zoom.ariaExpanded === "false") focusTable();
  });
  zoom.addEventListener("keydown", ({ key }) => key === "Escape" && enlarge(false));
  return {
    showAt({ rule_set: rules, opening }, nowMs) {
      trail ??= fold(rules, opening, ghost.moves);
      const due = ghost.moves.findLastIndex((entry) => entry.elapsed_ms <= nowMs) + 1;
      const { position, lastMove, status } = trail[due];
      if (due !== played) table.show(position, { lastMove, animate: played >= 0, rules });
      played = due;
      return { placed: progress(rules, position), status };
    },
    shrink: () => enlarge(false),
  };
}

/**
 * @param {Ghost} ghost
 * @returns {GhostView}
 */
export function byPace({ pace = [], status, time_ms: endMs }) {
  return {
    showAt: (_, nowMs) => ({
      placed: pace.findLast((stride) => stride.elapsed_ms <= nowMs)?.progress ?? 0,
      status: nowMs >= (endMs ?? Infinity) ? status : "playing",
    }),
    shrink() {},
  };
}
