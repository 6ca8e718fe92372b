/** A win: the cards dance in a figure while the mice run past. A press or a key skips it. */

import { DECK } from "../rules/cards.js";
import { Deck } from "./art/card.js";
import { paintMouse, readPalette } from "./art/faces.js";

const DURATION_MS = 3000;
const TURN = 2 * Math.PI;

/**
 * Closed curves within -1 to 1: a ring, a heart, a figure of eight, a trefoil and a flower.
 * @type {((angle: number) => [number, number])[]}
 */
const FIGURES = [
  (a) => [Math.sin(a), -Math.cos(a)],
  (a) => [Math.sin(a) ** 3, (5 * Math.cos(2 * a) + 2 * Math.cos(3 * a) - 13 * Math.cos(a)) / 17],
  (a) => [Math.sin(2 * a) * 0.8, -Math.cos(a)],
  (a) => [(Math.sin(a) + 2 * Math.sin(2 * a)) / 2.8, (Math.cos(a) - 2 * Math.cos(2 * a)) / 2.8],
  (a) => [Math.sin(a) * (0.8 + Math.cos(5 * a) / 5), -Math.cos(a) * (0.8 + Math.cos(5 * a) / 5)],
];

/** @param {number} share */
const clamp = (share) => Math.min(1, Math.max(0, share));

/**
 * @param {Element} table
 * @returns {Promise<void>} Resolves when the celebration has ended or been skipped.
 */
export async function celebrate(table) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { left, top, width, height } = table.getBoundingClientRect();
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  if (!pen || !width || !height) return;
  Object.assign(canvas, { className: "celebration", ariaHidden: "true" });
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  for (const [side, length] of Object.entries({ left, top, width, height })) {
    canvas.style.setProperty(side, `${length}px`);
  }
  document.body.append(canvas);

  const paint = painter(pen, readPalette(table), Math.round(Math.min(width, height) / 7.5));
  const start = performance.now();
  const frame = () => {
    if (!canvas.isConnected) return;
    paint((performance.now() - start) / DURATION_MS);
    requestAnimationFrame(frame);
  };
  frame();
  const listening = new AbortController();
  await new Promise((end) => {
    setTimeout(end, DURATION_MS);
    canvas.addEventListener("click", end);
    // The key that made the winning move may still be down.
    addEventListener("keyup", ({ timeStamp }) => timeStamp > start + 300 && end(null), listening);
  });
  listening.abort();
  canvas.remove();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./art/faces.js").Palette} palette
 * @param {number} width A card's width.
 * @returns {(time: number) => void} Paints the frame at a time from 0 to 1.
 */
function painter(pen, palette, width) {
  const size = { width, height: Math.round(width * 1.4), strip: width * 0.36, index: width / 4 };
  const deck = new Deck(size, palette);
  const figure = FIGURES[Math.floor(Math.random() * FIGURES.length)];
  const [across, down] = [pen.canvas.width, pen.canvas.height];
  const [wide, tall] = [size.width * devicePixelRatio, size.height * devicePixelRatio];
  const reach = [Math.min(across, down * 1.3) / 2 - wide, Math.min(down, across * 1.4) / 2 - tall];

  return (time) => {
    pen.resetTransform();
    pen.clearRect(0, 0, across, down);
    for (const [i, card] of DECK.entries()) {
      const order = i / DECK.length;
      const risen = 1 - (1 - clamp((time - order * 0.25) / 0.15)) ** 3;
      if (!risen) continue;
      const gone = clamp((time - 0.78 - order * 0.08) / 0.14) ** 2;
      const angle = (order + time * 0.45) * TURN;
      const [[x, y], [nextX, nextY]] = [figure(angle), figure(angle + 0.01)];
      pen.resetTransform();
      pen.translate(
        across / 2 + x * reach[0] * (risen + gone * 2),
        down + tall + (y * reach[1] - down / 2 - tall * 1.2) * risen + gone * down * 1.2,
      );
      pen.rotate(Math.atan2(nextY - y, nextX - x) * risen + gone * 3);
      pen.translate(-wide / 2, -tall / 2);
      deck.paint(pen, card, [], { height: size.height, folded: false }, size.height);
    }
    for (let mouse = 0; mouse < 3; mouse++) {
      const scale = (wide / 75) * (1 - mouse * 0.15);
      const hop = Math.abs(Math.sin(time * 26 + mouse)) * wide * 0.3;
      const x = time * (across + wide * 5) - wide * 1.4 * (mouse + 1);
      pen.setTransform(scale, 0, 0, scale, x, down - 48 * scale - hop);
      paintMouse(pen, palette);
    }
  };
}
