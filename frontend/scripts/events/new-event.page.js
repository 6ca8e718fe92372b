import { find, setText } from "../lib/dom.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
/** @type {HTMLInputElement} */
const field = find(document, "[name=time_zone]");

// A browser that can't tell its zone leaves the site's in place.
if (!field.value && zone && zone !== "Etc/Unknown") {
  field.value = zone;
  setText(find(document, "[data-zone]"), zone);
}
