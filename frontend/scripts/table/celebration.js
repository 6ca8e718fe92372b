/** Suit-shaped confetti for a win. The canvas ignores input and removes itself. */

import { SUITS } from "./art/shapes.js";

const PIECES = 56;
const DURATION_MS = 2200;
const COLOURS = ["--butter", "--cream", "--pink"];

/**
 * @param {Element} element The element that the confetti falls over.
 * @param {Element} [spared] An element to leave uncovered, so that it stays readable.
 */
export function celebrate(element, spared) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { left, top, width, height } = element.getBoundingClientRect();
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const density = Math.min(2, devicePixelRatio);
  Object.assign(canvas, { className: "celebration", ariaHidden: "true" });
  Object.assign(canvas, { width: width * density, height: height * density });
  for (const [side, length] of Object.entries({ left, top, width, height })) {
    canvas.style.setProperty(side, `${length}px`);
  }
  document.body.append(canvas);

  const style = getComputedStyle(canvas);
  const shapes = Object.values(SUITS).map((path) => new Path2D(path));
  const pieces = Array.from({ length: PIECES }, (_, i) => ({
    shape: shapes[i % shapes.length],
    colour: style.getPropertyValue(COLOURS[i % COLOURS.length]),
    fromRight: i >= PIECES / 2,
    reach: (0.1 + Math.random() * 0.8) * width,
    rise: (0.45 + Math.random() * 0.55) * height,
    spin: (Math.random() - 0.5) * 14,
    scale: 0.14 + Math.random() * 0.14,
    delay: Math.random() * 0.2,
  }));

  const start = performance.now();
  const draw = () => {
    const elapsed = (performance.now() - start) / DURATION_MS;
    if (elapsed >= 1) return canvas.remove();
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (const { shape, colour, fromRight, reach, rise, spin, scale, delay } of pieces) {
      const t = (elapsed - delay) / 0.8;
      pen.setTransform(density, 0, 0, density, 0, 0);
      pen.translate(
        fromRight ? width - reach * t : reach * t,
        height + 20 - 4 * rise * t * (1 - t),
      );
      pen.rotate(spin * t);
      pen.scale(scale, scale);
      pen.translate(-50, -50);
      pen.fillStyle = colour;
      pen.fill(shape);
    }
    if (spared) {
      const box = spared.getBoundingClientRect();
      pen.setTransform(density, 0, 0, density, 0, 0);
      pen.clearRect(box.left - left, box.top - top, box.width, box.height);
    }
    requestAnimationFrame(draw);
  };
  draw();
}
