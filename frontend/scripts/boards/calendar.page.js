/** Lets a player switch on the card backs and felts that they have earned. */

import { drawPictures } from "../lib/pictures.js";
import { settings } from "../lib/settings.js";

const buttons = [...document.querySelectorAll("button")].filter(({ dataset }) => dataset.setting);

/** @param {HTMLButtonElement} button */
const nameOf = (button) => /** @type {"back" | "felt"} */ (button.dataset.setting);
/** @param {HTMLButtonElement} button */
const isOn = (button) => settings.get(nameOf(button)) === button.value;

function draw() {
  for (const button of buttons) {
    button.setAttribute("aria-pressed", String(isOn(button)));
    // The choice outlasts a login, and must stay possible to switch off.
    if (isOn(button)) button.disabled = false;
  }
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    settings.set(nameOf(button), isOn(button) ? "usual" : button.value);
    draw();
  });
}
draw();
drawPictures();
