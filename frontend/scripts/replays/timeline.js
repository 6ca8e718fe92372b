/** Where a game could be won, drawn as the track of a range input that steps through the game. */

/** @import { Verdict } from "../net/messages.js" */

/**
 * @param {string} className
 * @param {number} left As a share of the track.
 */
function piece(className, left) {
  const element = document.createElement("span");
  element.className = className;
  element.style.left = `${left * 100}%`;
  return element;
}

/** The input keeps the clicks, drags and keys. Its page needs css/table/timeline.css. */
export class Timeline {
  #track = document.createElement("div");

  /** @param {HTMLInputElement} scrubber Whose value counts entries of the log. */
  constructor(scrubber) {
    const box = document.createElement("div");
    box.className = "timeline";
    this.#track.className = "timeline-track";
    this.#track.ariaHidden = "true";
    scrubber.replaceWith(box);
    box.append(this.#track, scrubber);
  }

  /**
   * @param {Verdict[]} verdicts For the deal, and then after each entry.
   * @param {{index: number, text: string, kind?: string}[]} [pins] A character or two over some positions.
   */
  show(verdicts, pins = []) {
    const last = Math.max(1, verdicts.length - 1);
    /** @param {number} index A verdict holds until halfway to its neighbour. */
    const edge = (index) => (index === verdicts.length ? 1 : Math.max(0, index - 0.5) / last);
    const starts = [...verdicts.keys()].filter((i) => verdicts[i] !== verdicts[i - 1]);
    const bands = starts.map((start, i) => {
      const band = piece("timeline-band", edge(start));
      band.dataset.verdict = verdicts[start];
      band.style.right = `${(1 - edge(starts[i + 1] ?? verdicts.length)) * 100}%`;
      return band;
    });
    const flags = pins.map(({ index, text, kind = "" }) =>
      Object.assign(piece(`timeline-pin ${kind}`, index / last), { textContent: text }),
    );
    this.#track.replaceChildren(...bands, ...flags);
  }
}
