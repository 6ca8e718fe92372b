/** Makes a clip. Only `import()` loads this module, because it brings the encoder. */

import { Gif } from "./gif.js";
import { MOST_STEPS, shotsOf } from "./shots.js";

/** @import { Camera } from "./camera.js" */

const MOST_BYTES = 5_000_000;

/** Lets the page paint and answer. A timer would crawl in a hidden tab. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * A clip that grows too large is begun again with half as many positions.
 * @param {Pick<Camera, "sample" | "shoot">} camera
 * @param {[number, number]} stretch
 * @param {{signal: AbortSignal, onProgress: (share: number) => void}} options
 * @returns {Promise<Blob | null>} Null if it was called off.
 */
export async function film(camera, stretch, { signal, onProgress }) {
  const [first, last] = stretch;
  for (let steps = Math.min(MOST_STEPS, last - first); ; steps = Math.ceil(steps / 2)) {
    const gif = new Gif(camera.sample());
    const shots = shotsOf(stretch, steps);
    for (const [i, shot] of shots.entries()) {
      gif.add(camera.shoot(shot), shot.ms);
      if (gif.size >= MOST_BYTES) break;
      onProgress((i + 1) / shots.length);
      await breathe();
      if (signal.aborted) return null;
    }
    const clip = gif.finish();
    if (clip.size < MOST_BYTES) return clip;
  }
}
