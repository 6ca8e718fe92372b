/** The histogram of a day's winning times, with the viewer's time marked. */

import { find, setText } from "../lib/dom.js";
import { clockTime, count } from "../lib/format.js";
import { fetchHistogram } from "../net/api.js";

/** The minimum time between requests. Counting every win is a board's most expensive query. */
const REST_MS = 20_000;
const MOST_TICKS = 5;

export class Histogram {
  #root;
  /** @type {import("#api").Histogram | null} */
  #spread = null;
  /** @type {number | undefined} */
  #ownMs;
  #total = 0;
  #fetchedTotal = 0;
  #resting = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {number} total
   * @param {number | undefined} ownMs
   */
  update(total, ownMs) {
    this.#root.hidden = !total;
    this.#total = total;
    if (ownMs !== this.#ownMs) {
      this.#ownMs = ownMs;
      this.#draw();
    }
    this.#fetch();
  }

  async #fetch() {
    const total = this.#total;
    if (this.#resting || total === this.#fetchedTotal) return;
    this.#resting = true;
    const spread = await fetchHistogram(this.#root.dataset.histogram ?? "");
    if (spread) {
      this.#spread = spread;
      this.#fetchedTotal = total;
      this.#draw();
    }
    setTimeout(() => {
      this.#resting = false;
      this.#fetch();
    }, REST_MS);
  }

  #draw() {
    if (!this.#spread?.counts.length) return;
    const { counts, width_ms: width } = this.#spread;
    const last = counts.length - 1;
    const most = Math.max(...counts);
    const own = this.#ownMs === undefined ? -1 : Math.min(last, Math.floor(this.#ownMs / width));
    /** @param {number} index */
    const span = (index) =>
      `${clockTime(index * width)} ${index === last ? "or more" : `to ${clockTime((index + 1) * width)}`}`;
    const bars = counts.map((wins, index) => {
      const bar = document.createElement("span");
      bar.style.setProperty("--share", String(wins / most));
      bar.title = `${span(index)}: ${count(wins, "win")}`;
      if (index === own) bar.dataset.mark = "You";
      if (index % Math.ceil(counts.length / MOST_TICKS) === 0)
        bar.dataset.tick = clockTime(index * width);
      return bar;
    });
    find(this.#root, "[data-bars]").replaceChildren(...bars);
    const yours = own < 0 ? "" : ` Yours is among the ${counts[own]} at ${span(own)}.`;
    const peak = `Most common: ${span(counts.indexOf(most))}, with ${count(most, "win")}.`;
    setText(find(this.#root, "[data-summary]"), peak + yours);
  }
}
