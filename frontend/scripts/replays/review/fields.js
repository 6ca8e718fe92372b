/** DOM helpers for the sections of a review. */

import { find, setText } from "../../lib/dom.js";

/**
 * @param {HTMLElement} root
 * @param {string} field
 * @param {string | null | undefined} text If empty, the field is hidden.
 */
export function write(root, field, text) {
  const element = find(root, `[data-field="${field}"]`);
  element.hidden = !text;
  setText(element, text ?? "");
}

/**
 * @param {string} tag
 * @param {(string | Node)[]} content
 */
export function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/**
 * A clickable item for a `rows` list.
 * @param {string} lead
 * @param {string} text
 * @param {() => void} onClick
 */
export function row(lead, text, onClick) {
  const button = element("button", element("b", lead), " ", element("span", text));
  button.className = "button quiet";
  button.addEventListener("click", onClick);
  return element("li", button);
}
