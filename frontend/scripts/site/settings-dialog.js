/** Wires templates/site/settings.html. */

import { find } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { sound } from "../lib/sound.js";

export function wireSettings() {
  /** @type {HTMLDialogElement} */
  const dialog = find(document, "[data-settings]");
  /** @param {HTMLInputElement} input */
  const nameOf = (input) => /** @type {import("../lib/settings.js").Setting} */ (input.name);

  for (const input of dialog.querySelectorAll("input")) {
    input.addEventListener("change", () => {
      settings.set(nameOf(input), input.value);
      if (input.name === "sound") sound("collect");
    });
  }

  /** @type {HTMLButtonElement} */
  const opener = find(document, "[data-open-settings]");
  opener.addEventListener("click", () => {
    for (const input of dialog.querySelectorAll("input")) {
      input.checked = settings.get(nameOf(input)) === input.value;
    }
    dialog.showModal();
  });
  opener.disabled = false;

  // Otherwise the page's shortcuts would take the arrow keys from the radio buttons.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
}
