/** Refreshes a board's page when its socket has news (templates/boards/live.html). */

import { find } from "../lib/dom.js";
import { refreshParts } from "../lib/fresh.js";
import { showConnection } from "../net/connection-status.js";
import { Socket } from "../net/socket.js";

/** A server's readers take turns, so that together they ask for about 20 pages a second. */
const TURN_MS = 50;
const LEAST_REST_MS = 1000;
/** No socket tells of points, which follow a win, or of a held win that is unranked. */
const SECOND_LOOK_MS = 5000;
const IDLE_MS = 60_000;
/** Without news, the readers ask this many times less often. */
const IDLE_ROUNDS = 10;

export function followBoard() {
  const state = find(document, "[data-socket]");
  let hasNews = false;
  let hasHeard = false;
  let isFetching = false;
  let refreshedAt = -Infinity;
  let timer = 0;

  /** The time in which every reader has a turn. */
  const roundMs = () => TURN_MS * Number(state.dataset.readers);

  /** @param {number} ms */
  function refreshIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(refresh, ms);
  }

  function takeTurn() {
    const rest = refreshedAt + Math.max(LEAST_REST_MS, roundMs()) - performance.now();
    refreshIn(Math.max(rest, Math.random() * roundMs()));
  }

  /** @param {boolean} isUnsettled */
  function idle(isUnsettled) {
    const least = isUnsettled || "held" in state.dataset ? SECOND_LOOK_MS : IDLE_MS;
    refreshIn(Math.max(least, IDLE_ROUNDS * roundMs()) * (1 + Math.random()));
  }

  async function refresh() {
    if (document.hidden || isFetching) return;
    const hadNews = hasNews;
    hasNews = false;
    isFetching = true;
    await refreshParts();
    isFetching = false;
    refreshedAt = performance.now();
    if (hasNews) takeTurn();
    else idle(hadNews);
  }

  /** @param {{type: string, total: number}} message */
  function onMessage({ total }) {
    // The first message usually says what the page already shows.
    const isKnown = !hasHeard && total === Number(state.dataset.shown ?? total);
    hasHeard = true;
    if (isKnown || hasNews) return;
    hasNews = true;
    takeTurn();
  }

  /** @param {import("../net/socket.js").Connection} connection */
  function onConnection(connection) {
    showConnection(find(state, "[data-connection]"), connection);
    // The viewer was removed or the league was deleted. Reload to get the server's explanation.
    if (connection === "refused" && hasHeard) location.reload();
  }

  new Socket(state.dataset.socket ?? "", { onMessage, onConnection }, { pings: false });
  document.addEventListener("visibilitychange", takeTurn);
  idle(true);
}
