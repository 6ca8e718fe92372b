/** DOM helpers for the sections of a review. */

import { find } from "../../lib/dom.js";
import { withShortNames } from "../short-names.js";

/**
 * @param {HTMLElement} root
 * @param {string} field
 * @param {string | null | undefined} text If empty, the field is hidden.
 */
export function write(root, field, text) {
  const element = find(root, `[data-field="${field}"]`);
  element.hidden = !text;
  // A screen reader repeats a live region that is rewritten.
  if (element.dataset.text === (text ?? "")) return;
  element.dataset.text = text ?? "";
  element.replaceChildren(...withShortNames(text ?? ""));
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
 * The picture that the timeline uses for a kind of moment or finding.
 * @param {string} kind
 */
export function signOf(kind) {
  return Object.assign(element("i"), { className: `sign ${kind}`, ariaHidden: "true" });
}

/**
 * One line of a list, which is a button if it leads somewhere.
 * @param {"button" | "span"} tag
 * @param {(string | Node)[]} content
 */
export function line(tag, ...content) {
  return Object.assign(element(tag, ...content), { className: "remark" });
}
