import { isFinal, LiveGame } from "../net/live-game.js";
import { cardName } from "../rules/cards.js";
import { Table } from "../table/table.js";
import { showConnection } from "../widgets/connection.js";
import { find, setText } from "../widgets/dom.js";
import { count } from "../widgets/format.js";
import { Hints } from "../widgets/hints.js";
import { showMeters } from "../widgets/meters.js";
import { Notice } from "../widgets/notice.js";
import { ResultPanel } from "../widgets/result.js";

/** @import { View } from "../net/live-game.js" */

const stage = find(document, "[data-game]");
const waiting = find(stage, "[data-waiting]");
const notice = new Notice(find(stage, "[data-notice]"));
const result = new ResultPanel(
  find(stage, "[data-result]"),
  find(stage, '[data-do="show-result"]'),
);
const table = new Table(find(stage, "[data-table]"), { onMove: play, onRefuse: explain });
const id = stage.dataset.game ?? "";
const listener = { onChange: draw, onNotice: (/** @type {string} */ text) => notice.say(text) };
const hints = new Hints(id, listener);
const live = new LiveGame(id, listener);
/** What the table was last handed. An acknowledgement that changes nothing must not disturb a drag. */
let drawn = "";
let elapsedMs = 0;
let reviewNext = false;

/** @type {Record<string, {enabled(view: View): boolean, run(): void}>} */
const commands = {
  undo: { enabled: ({ shown }) => shown.canUndo, run: () => play("undo") },
  redo: {
    enabled: ({ shown }) => shown.redo !== null,
    run: () => play(live.view?.shown.redo ?? ""),
  },
  restart: { enabled: ({ shown }) => shown.canUndo, run: () => ask("restart") },
  resign: { enabled: () => true, run: () => ask("resign") },
  hint: { enabled: () => true, run: hint },
  "go-back": { enabled: () => true, run: goBack },
  "resign-and-review": { enabled: () => true, run: resignAndReview },
};

/**
 * A watcher's page has no buttons.
 * @param {string} name
 * @returns {HTMLButtonElement | null}
 */
function button(name) {
  return stage.querySelector(`[data-do="${name}"]`);
}

/** @param {string} move */
function play(move) {
  notice.say("");
  live.play(move);
}

/** @param {string} tried A move, or a card that has none. */
function explain(tried) {
  if (tried.includes(">")) play(tried);
  else if (live.view?.canPlay) notice.say(`The ${cardName(tried)} has nowhere to go.`);
}

function hint() {
  notice.say(live.connection === "live" ? "" : "A hint needs a connection.");
  if (live.connection === "live") hints.request();
}

function goBack() {
  const undos = hints.current?.undos ?? 0;
  for (let done = 0; done < undos; done++) play("undo");
  notice.say("This position can still be won.");
}

function resignAndReview() {
  const resign = () => {
    reviewNext = true;
    play("resign");
  };
  if (live.view?.game.ranked) ask("resign", resign);
  else resign();
}

/** @param {string} move */
function ask(move, onYes = () => play(move)) {
  const dialog = /** @type {HTMLDialogElement} */ (find(document, `[data-confirm="${move}"]`));
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "yes" && onYes();
  dialog.showModal();
}

/** @param {View} view */
function standingNotice({ game, status, unsent, canPlay }) {
  if (isFinal(status)) return "";
  if (live.connection === "refused") return "This game is no longer open to you. Reload the page.";
  if (live.connection === "offline") {
    if (game.role !== "player") return "Offline. Reconnecting…";
    if (!unsent) return "Offline. Play on: your moves will be sent when the line is back.";
    const advice = live.atRisk ? " Keep this page open." : "";
    return `Offline, with ${count(unsent, "move")} to send when the line is back.${advice}`;
  }
  if (live.delayed) return "The server is busy. Your moves are kept, and will be sent again.";
  if (hints.isWaiting) return "Looking for a way to win…";
  if (hints.current) return hints.current.message;
  if (status === "lost")
    return canPlay ? "No moves left. Undo, restart or resign." : "No moves left.";
  return "";
}

/** @param {View} view */
function advise(view) {
  hints.follow(view);
  const { move, undos, verdict } = hints.current ?? {};
  table.mark(move ? [{ move, tone: "good" }] : []);
  button("hint")?.setAttribute("aria-busy", String(hints.isWaiting));
  const stuck = view.canPlay && (view.status === "lost" || verdict === "unwinnable");
  stage.querySelector("[data-offers]")?.toggleAttribute("hidden", !stuck);
  const back = button("go-back");
  if (!back) return;
  back.hidden = !undos;
  setText(back, `Go back ${count(undos ?? 0, "move")}`);
}

function tick() {
  if (!live.view) return;
  const { shown, status } = live.view;
  // The server stops the clock before its answer arrives, so running on would overshoot the result.
  if (isFinal(status) || !isFinal(shown.status)) elapsedMs = live.clock.elapsedMs;
  showMeters(stage, elapsedMs, shown.moves);
}

function draw() {
  const { view, connection } = live;
  showConnection(find(stage, "[data-connection]"), connection);
  if (!view) {
    if (connection === "offline")
      setText(find(waiting, "p"), "Can't reach the server. Trying again…");
    if (connection === "refused") setText(find(waiting, "p"), "This game is not open to you.");
    return;
  }
  waiting.hidden = true;
  stage.dataset.unsent = String(view.unsent);
  const { position, lastMove } = view.shown;
  const next = JSON.stringify([position, view.legal, lastMove]);
  if (next !== drawn) table.show(position, { legal: view.legal, lastMove, animate: drawn !== "" });
  drawn = next;
  for (const [name, { enabled }] of Object.entries(commands)) {
    button(name)?.toggleAttribute("disabled", !(view.canPlay && enabled(view)));
  }
  advise(view);
  notice.stand(standingNotice(view));
  tick();
  if (isFinal(view.status)) {
    for (const name of ["undo", "redo", "hint"]) button(name)?.remove();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    result.announce(view, live.clock.elapsedMs);
    if (reviewNext) location.assign(`/games/${id}/review`);
    reviewNext = false;
  }
}

for (const [name, { run }] of Object.entries(commands))
  button(name)?.addEventListener("click", run);

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const modified = event.ctrlKey || event.metaKey;
  if (document.querySelector("dialog[open]")) return;
  if (key === "h" && !modified && !event.altKey && !event.repeat) button("hint")?.click();
  if (!modified || !["y", "z"].includes(key)) return;
  event.preventDefault();
  button(key === "y" || event.shiftKey ? "redo" : "undo")?.click();
});

addEventListener("beforeunload", (event) => {
  if (live.atRisk) event.preventDefault();
});

setInterval(tick, 100);
