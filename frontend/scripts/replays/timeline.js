/** Shows when a game was still winnable, as the track of the range input that scrubs through it. */

/** @import { Verdict } from "../net/messages.js" */

/**
 * @param {string} className
 * @param {number} left A fraction of the track's width.
 */
function piece(className, left) {
  const element = document.createElement("span");
  element.className = className;
  element.style.left = `${left * 100}%`;
  return element;
}

/** The input still handles clicks, drags and keys. Needs styles/replays/timeline.css. */
export class Timeline {
  #track = document.createElement("div");

  /** @param {HTMLInputElement} scrubber The range input, whose value is a count of log entries. */
  constructor(scrubber) {
    const box = document.createElement("div");
    box.className = "timeline";
    this.#track.className = "timeline-track";
    this.#track.ariaHidden = "true";
    scrubber.replaceWith(box);
    box.append(this.#track, scrubber);
  }

  /**
   * @param {Verdict[]} verdicts One for the deal, then one after each entry.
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
