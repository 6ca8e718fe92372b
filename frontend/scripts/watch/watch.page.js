import { find, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { fetchLiveNow } from "../net/api.js";
import { Table } from "../table/table.js";
import { TableGrid } from "./grid.js";

/** @import { LiveNow, LiveRace } from "#api" */

const REFRESH_MS = 5000;

const grid = new TableGrid(find(document, "[data-grid]"));
const list = find(document, "[data-races]");
/** @type {HTMLTemplateElement} */
const blank = find(document, "template[data-race]");
/** @type {Map<string, Element>} */
const rows = new Map();

/**
 * Rows that stay are left in place, so that the focus survives.
 * @param {LiveRace[]} races
 */
function showRaces(races) {
  for (const [id, row] of rows) {
    if (races.some((race) => race.id === id)) continue;
    row.remove();
    rows.delete(id);
  }
  for (const { id, title, racers, names, left_ms } of races) {
    const row =
      rows.get(id) ?? list.appendChild(find(document.importNode(blank.content, true), "li"));
    rows.set(id, row);
    const others = racers > names.length ? ` and ${count(racers - names.length, "other")}` : "";
    find(row, "a").setAttribute("href", `/races/${id}`);
    // Bidi isolates keep a right-to-left name from reordering its neighbours.
    setText(find(row, "a"), names.map((name) => `\u2068${name}\u2069`).join(", ") + others);
    const left = count(Math.ceil(left_ms / 60_000), "minute");
    setText(find(row, "span"), `${title} · ${count(racers, "racer")} · up to ${left} left`);
  }
}

/** @param {LiveNow} live */
function show({ attempts, locked, races }) {
  showRaces(races);
  find(document, "[data-racing]").hidden = !races.length;
  find(document, "[data-playing]").hidden = !attempts.length;
  grid.show(attempts);
  find(document, "[data-locked]").hidden = !locked;
  find(document, "[data-no-attempts]").hidden = locked || attempts.length > 0;
}

async function refresh() {
  const live = document.hidden ? null : await fetchLiveNow();
  if (live) show(live);
  setTimeout(refresh, REFRESH_MS);
}

const opening = document.querySelector("#opening")?.textContent;
if (opening)
  new Table(find(document, "[data-opening]")).show(JSON.parse(opening), { animate: false });

show(JSON.parse(find(document, "#live").textContent ?? ""));
setTimeout(refresh, REFRESH_MS);
