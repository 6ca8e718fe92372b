/** Play, pause, step and scrub (templates/parts/playback.html) over any list of timed frames. */

import { find, setText } from "./dom.js";
import { moveText } from "./format.js";

/** @typedef {{elapsedMs: number, label: string}} Frame */

/** The game's own pace is kept within these, so that bursts can be followed and thinks don't bore. */
const SHORTEST_MS = 300;
const LONGEST_MS = 1500;

/** @type {Record<string, string>} */
const KEYS = {
  " ": "toggle",
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
};

/**
 * Moves are numbered as the game counts them: undo and restart take no number, and resigning,
 * which changes no card, is no frame.
 * @param {{move: string, elapsed_ms: number}[]} log
 * @returns {Frame[]}
 */
export function framesOf(log) {
  const total = log.filter(({ move }) => move.includes(">")).length;
  let number = 0;
  const played = log
    .filter(({ move }) => move !== "resign")
    .map(({ move, elapsed_ms: elapsedMs }) => {
      const label = move.includes(">")
        ? `Move ${++number} of ${total}: ${moveText(move)}`
        : `After move ${number} of ${total}: ${move}`;
      return { elapsedMs, label };
    });
  return [{ elapsedMs: 0, label: "The deal" }, ...played];
}

export class Playback {
  #root;
  #frames;
  #onFrame;
  #scrubber;
  #speed;
  #index = 0;
  #playing = false;
  #timer = 0;

  /** @type {Record<string, () => void>} */
  #commands = {
    toggle: () => (this.#playing ? this.pause() : this.play()),
    first: () => this.seek(0),
    back: () => this.seek(this.#index - 1),
    forward: () => this.seek(this.#index + 1),
    last: () => this.seek(this.#last),
  };

  /**
   * @param {HTMLElement} root
   * @param {Frame[]} frames The first is the opening.
   * @param {(index: number, isStep: boolean) => void} onFrame
   */
  constructor(root, frames, onFrame) {
    this.#root = root;
    this.#frames = frames;
    this.#onFrame = onFrame;
    this.#scrubber = /** @type {HTMLInputElement} */ (find(root, "input"));
    this.#speed = /** @type {HTMLSelectElement} */ (find(root, "select"));
    this.#scrubber.max = String(this.#last);
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    for (const [name, command] of Object.entries(this.#commands)) {
      find(root, `[data-do="${name}"]`).addEventListener("click", command);
    }
    this.#show(0);
  }

  /** @param {KeyboardEvent} event From wherever the page wants this playback's keys to work. */
  handleKey(event) {
    const command = this.#commands[KEYS[event.key] ?? ""];
    if (!command || event.altKey || event.ctrlKey || event.metaKey) return;
    const ownKeys = event.key === " " ? "button, select" : "select";
    if (event.target instanceof Element && event.target.closest(ownKeys)) return;
    event.preventDefault();
    command();
  }

  play() {
    if (this.#index === this.#last) this.#show(0);
    this.#advanceLater();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#setPlaying(false);
  }

  /** @param {number} index */
  seek(index) {
    this.pause();
    this.#show(Math.max(0, Math.min(this.#last, index)));
  }

  get #last() {
    return this.#frames.length - 1;
  }

  #advanceLater() {
    clearTimeout(this.#timer);
    const [now, next] = this.#frames.slice(this.#index, this.#index + 2);
    if (!now || !next) return this.pause();
    this.#setPlaying(true);
    const gap = Math.max(SHORTEST_MS, Math.min(LONGEST_MS, next.elapsedMs - now.elapsedMs));
    this.#timer = setTimeout(() => {
      this.#show(this.#index + 1);
      this.#advanceLater();
    }, gap / Number(this.#speed.value));
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    this.#root.toggleAttribute("data-playing", playing);
    find(this.#root, '[data-do="toggle"]').setAttribute("aria-label", playing ? "Pause" : "Play");
  }

  /** @param {number} index */
  #show(index) {
    const isStep = Math.abs(index - this.#index) === 1;
    const text = this.#frames[index].label;
    this.#index = index;
    this.#scrubber.value = String(index);
    this.#scrubber.setAttribute("aria-valuetext", text);
    setText(find(this.#root, "[data-step]"), text);
    this.#onFrame(index, isStep);
  }
}
