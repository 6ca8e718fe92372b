/** Draws the rules' pictures with the table's own cards. */

import { find } from "../lib/dom.js";
import { FACE_DOWN } from "../rules/cards.js";
import { paintBody, readPalette } from "../table/art/faces.js";
import { indexHeight, indexOf } from "../table/art/index.js";
import { Table } from "../table/table.js";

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
    // As on the table, a covered card shows only its index.
    element.replaceChildren(element.nextElementSibling ? "" : body, index);
  }
}

const opening = JSON.parse(find(document, "#opening").textContent ?? "");
new Table(find(document, "[data-table]")).show(opening, { animate: false });

new ResizeObserver(paint).observe(find(document, "[data-face]"));
new MutationObserver(paint).observe(document.documentElement, { attributes: true });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
