/** Keeps the ladder current (templates/boards/ladder.html). */

import { find, setText } from "../lib/dom.js";
import { clockTime, count, timeAmong } from "../lib/format.js";
import { call } from "../net/api.js";
import { showConnection } from "../net/connection-status.js";
import { Socket } from "../net/socket.js";

/** @import { LadderEntry, ViewedLadder } from "#api" */
/** @typedef {Omit<ViewedLadder, "me">} Ladder */

const REFETCH_MS = 5000;

const root = find(document, "[data-ladder]");
const { ladder: address, rules, page, ownName, limitMs } = root.dataset;
let isRefetchDue = false;

/** @param {Ladder} ladder */
function draw({ entries, total }) {
  fill(find(root, "[data-rows]"), entries);
  if (entries.some(isOwn)) fill(find(root, "[data-own-row]"), []);
  find(root, "table").hidden = !entries.length;
  find(root, "[data-empty]").hidden = entries.length > 0;
  setText(find(root, "[data-total]"), count(total, "player"));
}

/** @param {LadderEntry} entry */
function isOwn({ name }) {
  return name === ownName;
}

/**
 * Rows are written over in place, so that focus survives an update.
 * @param {HTMLElement} body
 * @param {LadderEntry[]} entries
 */
function fill(body, entries) {
  const blank = /** @type {HTMLTemplateElement} */ (find(root, "template")).content;
  const times = entries.map((entry) => entry.average_ms);
  while (body.children.length > entries.length) body.lastElementChild?.remove();
  while (body.children.length < entries.length) body.append(document.importNode(blank, true));
  for (const [index, entry] of entries.entries()) {
    const row = body.children[index];
    const profile = `/players/${encodeURIComponent(entry.name)}`;
    row.classList.toggle("own", isOwn(entry));
    find(row, "[data-rank]").dataset.rank = String(entry.rank);
    find(row, "[data-guest]").hidden = !entry.guest;
    find(row, "[data-profile]").setAttribute("href", profile);
    find(row, "[data-average]").setAttribute("href", `${profile}#sprints-${rules}`);
    find(row, "[data-best]").setAttribute("href", `/games/${entry.best_game}/replay`);
    setText(find(row, "[data-rank]"), String(entry.rank));
    setText(find(row, '[data-field="name"]'), entry.name);
    setText(find(row, "[data-average]"), timeAmong(entry.average_ms, times));
    setText(
      find(row, "[data-best]"),
      entry.best_ms < Number(limitMs) ? clockTime(entry.best_ms) : "No win",
    );
    setText(find(row, "[data-sprints]"), String(entry.sprints));
  }
}

/** The socket sends only page 1. Jitter spreads out the requests for anything else. */
async function refetchSoon() {
  if (isRefetchDue) return;
  isRefetchDue = true;
  await new Promise((resolve) => setTimeout(resolve, REFETCH_MS * (1 + Math.random())));
  isRefetchDue = false;
  const answer = await call(`${address}&page=${page}`);
  if (!answer.ok) return;
  fill(find(root, "[data-own-row]"), answer.body.me ? [answer.body.me] : []);
  draw(answer.body);
}

new Socket(
  `/ws/${address}`,
  {
    onMessage: (/** @type {Ladder & {type: string}} */ top) => {
      if (top.type !== "ladder") return;
      if (page === "1") draw(top);
      if (page !== "1" || (ownName && !top.entries.some(isOwn))) refetchSoon();
    },
    onConnection: (connection) => showConnection(find(root, "[data-connection]"), connection),
  },
  { pings: false },
);
