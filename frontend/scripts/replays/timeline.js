/** Draws a game's moments, and the stretches where it was lost, behind the slider that scrubs it. */

/** @import { Verdict } from "../net/messages.js" */

const SIGN_PX = 10;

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
  #scrubber;

  /** @param {HTMLInputElement} scrubber The range input, whose value is a count of log entries. */
  constructor(scrubber) {
    const box = document.createElement("div");
    box.className = "timeline";
    this.#scrubber = scrubber;
    this.#track.className = "timeline-track";
    this.#track.ariaHidden = "true";
    scrubber.replaceWith(box);
    box.append(this.#track, scrubber);
  }

  /**
   * @param {Verdict[]} verdicts One for the deal, then one after each entry, or none at all.
   * @param {{index: number, kind: string}[]} marks
   */
  show(verdicts, marks) {
    const at = (/** @type {number} */ index) => Math.min(1, index / this.#last);
    const starts = [...verdicts.keys()].filter((i) => verdicts[i] !== verdicts[i - 1]);
    // A verdict holds until halfway to its neighbour.
    const bands = starts.flatMap((start, i) => {
      if (verdicts[start] === "winnable") return [];
      const band = piece("timeline-band", at(Math.max(0, start - 0.5)));
      band.dataset.verdict = verdicts[start];
      band.style.right = `${(1 - at((starts[i + 1] ?? Infinity) - 0.5)) * 100}%`;
      return band;
    });
    const room = SIGN_PX / this.#track.clientWidth;
    // Turned cards sit on the track itself. Of other marks that would overlap, the last is drawn.
    const signs = marks
      .filter(
        ({ index, kind }, i) =>
          kind === "turned" ||
          marks
            .slice(i + 1)
            .every((next) => next.kind === "turned" || Math.abs(at(next.index) - at(index)) > room),
      )
      .map(({ index, kind }) => piece(`sign ${kind}`, at(index)));
    this.#track.replaceChildren(...bands, ...signs);
  }

  /** Fills the track up to the slider's thumb. */
  follow() {
    this.#track.style.setProperty("--played", String(this.#scrubber.valueAsNumber / this.#last));
  }

  get #last() {
    return Math.max(1, Number(this.#scrubber.max));
  }
}
