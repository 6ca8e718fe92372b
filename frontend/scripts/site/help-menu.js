/** Closes the header's help menu on Escape, or when a click or the focus goes elsewhere. */

import { find } from "../lib/dom.js";

export function wireHelpMenu() {
  /** @type {HTMLDetailsElement} */
  const menu = find(document, "[data-help-menu]");

  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => {
      if (!event.composedPath().includes(menu)) menu.open = false;
    });
  }

  addEventListener("pagehide", () => {
    menu.open = false;
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    menu.open = false;
    find(menu, "summary").focus();
  });
}
