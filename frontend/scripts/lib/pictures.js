/** Draws card illustrations outside a game table. */

import { FACE_DOWN } from "../rules/cards.js";
import { paintBody, readPalette } from "../table/art/faces.js";
import { indexHeight, indexOf } from "../table/art/index.js";

/**
 * Decorative fans. Their cards are listed here so that a page's HTML need hold no card at all.
 * @type {Record<string, string>}
 */
const FANS = {
  daily: "9S TD JC QH KS",
  gentle: "5C 4H 3D 2S AH",
  practice: "?? ?? 8D 7H 6S",
  puzzles: "?? ?? QC ?? ??",
  races: "TS JS JH JC JD",
  friends: "JC QD KH QS JH",
};

function paint() {
  for (const element of document.querySelectorAll("[data-face]")) {
    const card = element.getAttribute("data-face") ?? FACE_DOWN;
    const { clientWidth: width, clientHeight: height } = element;
    const size = { width, height, strip: width * 0.36, index: width * 0.25 };
    const body = Object.assign(document.createElement("canvas"), { className: "card-body" });
    paintBody(body, card, size, readPalette(element));
    if (card === FACE_DOWN) {
      element.replaceChildren(body);
      continue;
    }
    const index = indexOf(card);
    index.style.fontSize = `${indexHeight(size, size)}px`;
    // As on the table, a card that is covered in its pile shows only its index.
    element.replaceChildren(element.matches(".pictured-card:not(:last-child)") ? "" : body, index);
  }
}

/** Draws each element with a `data-face`, and redraws when the size or settings change. */
export function drawPictures() {
  for (const fan of document.querySelectorAll("[data-fan]")) {
    for (const card of FANS[fan.getAttribute("data-fan") ?? ""].split(" ")) {
      fan.appendChild(document.createElement("span")).dataset.face = card;
    }
  }
  const first = document.querySelector("[data-face]");
  if (!first) return;
  new ResizeObserver(paint).observe(first);
  new MutationObserver(paint).observe(document.documentElement, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
}
