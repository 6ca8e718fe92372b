/** Cards in place against time (templates/replays/chart.html). Pressing or dragging on it seeks. */

import { find, setText } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";

/** @import { ReplayTable } from "./replay-table.js" */

/** The SVG's `viewBox`, which is one unit high per card. */
const WIDTH = 1000;
const CARDS = 52;

/** @param {ReplayTable} table */
const endOf = ({ frames }) => frames[frames.length - 1].elapsedMs;

export class ProgressChart {
  #cursor;
  #spanMs;

  /**
   * @param {HTMLElement} root
   * @param {ReplayTable[]} tables
   * @param {(elapsedMs: number) => void} onSeek
   */
  constructor(root, tables, onSeek) {
    const plot = find(root, ".chart-plot");
    this.#cursor = find(root, ".chart-cursor");
    this.#spanMs = Math.max(...tables.map(endOf));
    root.hidden = this.#spanMs === 0;
    if (root.hidden) return;
    setText(find(root, "[data-span]"), clockTime(this.#spanMs));
    tables.forEach((table, i) => {
      find(root, `path[data-seat="${i}"]`).setAttribute("d", this.#lineOf(table));
    });

    /** @param {PointerEvent} event */
    const seek = ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      onSeek(Math.max(0, (clientX - left) / width) * this.#spanMs);
    };
    plot.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      plot.setPointerCapture(event.pointerId);
      seek(event);
    });
    plot.addEventListener("pointermove", (event) => {
      if (plot.hasPointerCapture(event.pointerId)) seek(event);
    });
  }

  /** @param {number} elapsedMs */
  point(elapsedMs) {
    this.#cursor.style.translate = `${(100 * elapsedMs) / (this.#spanMs || 1)}%`;
  }

  /** @param {ReplayTable} table */
  #lineOf(table) {
    const { frames, progress } = table;
    const x = (/** @type {number} */ ms) => ((WIDTH * ms) / this.#spanMs).toFixed(1);
    const steps = progress.map((cards, i) =>
      i && cards !== progress[i - 1] ? `H${x(frames[i].elapsedMs)}V${CARDS - cards}` : "",
    );
    return `M0 ${CARDS - progress[0]}${steps.join("")}H${x(endOf(table))}`;
  }
}
