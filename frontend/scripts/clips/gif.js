/// <reference path="./gifenc.d.ts" />
/*! Includes gifenc.
 *
 * The MIT License (MIT)
 * Copyright (c) 2017 Matt DesLauriers
 *
 * Permission is hereby granted, free of charge, to any person obtaining a copy
 * of this software and associated documentation files (the "Software"), to deal
 * in the Software without restriction, including without limitation the rights
 * to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
 * copies of the Software, and to permit persons to whom the Software is
 * furnished to do so, subject to the following conditions:
 *
 * The above copyright notice and this permission notice shall be included in all
 * copies or substantial portions of the Software.
 *
 * THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
 * EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
 * MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT.
 * IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM,
 * DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR
 * OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE
 * OR OTHER DEALINGS IN THE SOFTWARE.
 *
 */
import { applyPalette, GIFEncoder, quantize } from "gifenc/src/index.js";

const COLOURS = 127;
/** GIF's disposal method that leaves a frame in place, under the next one. */
const KEEP = 1;

/** A looping GIF in which each frame holds only the pixels that changed. */
export class Gif {
  #encoder = GIFEncoder();
  #palette;
  /** @type {Uint32Array | null} */
  #before = null;

  /** @param {ImageData} sample A picture with every colour that the frames will need. */
  constructor(sample) {
    this.#palette = quantize(sample.data, COLOURS);
  }

  /** The bytes written so far. */
  get size() {
    return this.#encoder.bytesView().length;
  }

  /**
   * @param {ImageData} picture
   * @param {number} delay How long it shows, in milliseconds.
   */
  add({ data, width, height }, delay) {
    const [now, before] = [new Uint32Array(data.buffer), this.#before];
    /** @type {number[]} */
    const changed = [];
    for (let i = 0; i < now.length; i++) if (!before || now[i] !== before[i]) changed.push(i);
    const colours = new Uint32Array(changed.map((i) => now[i]));
    const indexes = applyPalette(new Uint8Array(colours.buffer), this.#palette);
    const clear = this.#palette.length;
    const pixels = new Uint8Array(now.length).fill(clear);
    for (let i = 0; i < changed.length; i++) pixels[changed[i]] = indexes[i];
    this.#encoder.writeFrame(pixels, width, height, {
      palette: before ? undefined : [...this.#palette, [0, 0, 0]],
      delay,
      dispose: KEEP,
      transparent: before !== null,
      transparentIndex: clear,
    });
    this.#before = now;
  }

  finish() {
    this.#encoder.finish();
    return new Blob([this.#encoder.bytesView()], { type: "image/gif" });
  }
}
