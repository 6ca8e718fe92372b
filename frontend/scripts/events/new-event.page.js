import { find, setText } from "../lib/dom.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
/** @type {HTMLInputElement} */ (find(document, "[name=time_zone]")).value = zone;
setText(find(document, "[data-zone]"), zone);
