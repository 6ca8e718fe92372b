/** What an event's page and its room screen both show: the phase, the lanes and the standings. */

import { find, setText } from "../lib/dom.js";
import { clockTime, count } from "../lib/format.js";
import { refreshParts } from "../lib/fresh.js";
import { Lanes } from "../races/lanes.js";

/** @import { EventFeed, EventState } from "./feed.js" */
/** @typedef {EventState["table"][number]} Row */

const DAY_MS = 86_400_000;

/** @param {EventFeed} feed */
function headline({ event, leftMs }) {
  const { phase, round, rounds, table } = event;
  if (phase === "finished") {
    if (event.cancelled) return round ? "This event was cancelled" : "This event didn’t take place";
    const [first, second] = table;
    if (!first?.points) return "The event is over";
    if (first.place === second?.place) return "A dead heat";
    return first.departed ? "The winner has left the site" : `\u2068${first.name}\u2069 wins`;
  }
  if (phase === "running" && event.cancelled) return `Round ${round}, now the last, ending in`;
  if (phase === "running") return `Round ${round} of ${rounds}, ending in`;
  if (phase === "countdown") return `Round ${round} starts in`;
  if (event.paused) return `Paused before round ${round + 1}`;
  if (leftMs >= DAY_MS) return `Round 1 in ${count(Math.round(leftMs / DAY_MS), "day")}`;
  if (leftMs > 0) return `Round ${round + 1} in`;
  return table.filter((row) => !row.departed).length < (round ? 1 : 2)
    ? "Waiting for players"
    : "Dealing";
}

/**
 * @param {HTMLElement} root
 * @param {EventState} event
 */
export function isFull(root, { table }) {
  return table.filter((row) => !row.departed).length >= Number(root.dataset.maxPlayers);
}

/**
 * The values that `data-when` can have, and whether each is true now.
 * @param {EventState} event
 * @param {boolean} isOrganiser
 * @param {boolean} hasRoom
 * @returns {Record<string, boolean>}
 */
function conditions(
  { phase, round, rounds, locked, results, cancelled, weekly },
  isOrganiser,
  hasRoom,
) {
  const more = phase !== "finished" && round < rounds && !cancelled;
  return {
    on: phase !== "finished",
    inviting: more && hasRoom && !locked,
    cancellable: more || (weekly && phase !== "finished" && !cancelled),
    more,
    open: more && hasRoom && (isOrganiser || !locked),
    unplayed: round === 0,
    lobby: phase === "lobby",
    between: phase === "lobby" || phase === "break",
    running: phase === "running",
    scored: results.length > 0,
  };
}

/**
 * @param {Row} row
 * @param {boolean} isScored
 */
function rowOf({ place, name, wins, points, rounds, program }, isScored) {
  const line = document.createElement("tr");
  const who = Object.assign(document.createElement("th"), { scope: "row" });
  who.append(Object.assign(document.createElement("bdi"), { textContent: name }));
  const notes = [
    program && "program",
    rounds.length > 1 && rounds.map((p) => p ?? "–").join(" + "),
  ];
  const textContent = notes.filter(Boolean).join(" · ");
  who.append(" ", Object.assign(document.createElement("small"), { textContent }));
  const [first, ...rest] = [place, wins, points].map((value) =>
    Object.assign(document.createElement("td"), { textContent: isScored ? String(value) : "" }),
  );
  line.append(first, who, ...rest);
  return line;
}

/**
 * @param {HTMLElement} root
 * @param {EventFeed} feed
 * @param {{isOrganiser?: boolean, onRow?: (line: HTMLElement, row: Row) => void}} [options]
 */
export function display(root, feed, { isOrganiser = false, onRow } = {}) {
  const lanes = new Lanes(root);
  let drawn = "";
  /** @type {EventState} The event as the server last wrote it into the page. */
  let written = feed.opening;

  /** @param {EventState} event */
  function followEdits(event) {
    if (event.revision === written.revision) return;
    document.title = document.title.replace(written.name, () => event.name);
    written = event;
    refreshParts();
  }

  function tick() {
    const left = feed.leftMs;
    setText(find(root, "[data-headline]"), headline(feed));
    setText(find(root, "[data-left]"), left > 0 && left < DAY_MS ? clockTime(left + 999) : "");
  }

  feed.onChange(() => {
    const { event, me } = feed;
    const holds = conditions(event, isOrganiser, !isFull(root, event));
    followEdits(event);
    root.dataset.event = event.phase;
    for (const part of root.querySelectorAll("[data-when]")) {
      part.toggleAttribute("hidden", !holds[part.getAttribute("data-when") ?? ""]);
    }
    find(root, "[data-line-down]").hidden = feed.connection !== "offline" || !holds.on;
    lanes.show(event.racers, me && event.racers.find(({ name }) => name === me.name));
    tick();
    // Redraw only on a change, or a button in the table would lose focus every second.
    const table = JSON.stringify([event.table, holds.on]);
    if (table === drawn) return;
    drawn = table;
    const after = `Standings after round ${event.results.length}`;
    const title = holds.on ? after : "Final standings";
    setText(find(root, "[data-size]"), holds.scored ? title : count(event.table.length, "player"));
    const lines = event.table.map((row) => {
      const line = rowOf(row, holds.scored);
      line.classList.toggle("own", row === me);
      onRow?.(line, row);
      return line;
    });
    find(root, "[data-standings] tbody").replaceChildren(...lines);
    find(root, "[data-standings] thead").hidden = !holds.scored;
  });
  setInterval(tick, 250);
}
