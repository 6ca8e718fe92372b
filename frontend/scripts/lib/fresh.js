/** Brings a page up to date from the server's own rendering of it. */

import { morph } from "./morph.js";

const PATIENCE_MS = 60_000;

let latestRequest = 0;

/**
 * The header tells the server to keep its one-time messages (accounts/notices.py).
 * @param {string} address
 */
export async function fetchPage(address) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const text = await fetch(address, { headers: { Purpose: "background" }, signal })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  return text === null ? null : new DOMParser().parseFromString(text, "text/html");
}

/**
 * Fetches this page again and updates each element that is marked `data-fresh`. If the parts' names
 * have changed, it has become another page, and is reloaded.
 */
export async function refreshParts() {
  if (!partsOf(document).length) return;
  const request = ++latestRequest;
  const copy = await fetchPage(location.href);
  if (!copy || request !== latestRequest) return;
  if (namesIn(copy) !== namesIn(document)) return location.reload();
  const models = partsOf(copy);
  const focused = document.activeElement;
  for (const [index, part] of partsOf(document).entries()) morph(part, models[index]);
  // An element loses the focus when its row moves.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

/** @param {Document} page */
function partsOf(page) {
  return [...page.querySelectorAll("[data-fresh]")];
}

/** @param {Document} page */
function namesIn(page) {
  return String(partsOf(page).map((part) => part.getAttribute("data-fresh")));
}
