/** The table's sounds, synthesised, so that there is nothing to download. */

import { settings } from "./settings.js";

/** `notes` are in hertz. `gap` is the seconds between notes, and `ring` each note's length. */
const SOUNDS = {
  move: { notes: [196], gap: 0, ring: 0.07 },
  turn: { notes: [392, 587], gap: 0.04, ring: 0.07 },
  collect: { notes: [523, 659, 784], gap: 0.06, ring: 0.25 },
  refuse: { notes: [147, 123], gap: 0.08, ring: 0.1 },
  // "Three blind mice", and the octave.
  win: { notes: [659, 587, 523, 1047], gap: 0.18, ring: 0.6 },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // Before the first user gesture, a browser would queue the notes and then play them all at once.
  if (settings.get("sound") !== "on" || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  const { notes, gap, ring } = SOUNDS[name];
  for (const [i, frequency] of notes.entries()) {
    const start = audio.currentTime + i * gap;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.2, start + 0.004);
    volume.gain.exponentialRampToValueAtTime(0.001, start + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + ring);
  }
}
