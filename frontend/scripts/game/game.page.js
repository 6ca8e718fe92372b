import { keysFrom, read } from "../lib/stored.js";
import { LiveGame } from "../net/live-game.js";
import { openGame } from "./parts.js";

// A racer's page loads during the countdown, and its socket brings the cards at zero.
const isRace = document.querySelector("[data-rivals]");
const race = isRace && (await import("./race.page.js").catch(() => null));
await race?.inSight();

// A game that was dealt on this device may have gone on here since the server last heard of it.
const copy = keysFrom("offline-game:")
  .map(read)
  .find((game) => location.pathname === `/games/${game?.sent?.id}`);
if (copy) {
  await import("../offline/rejoin.js")
    .then(({ rejoin }) => rejoin(copy.key))
    .catch(() => new Promise(() => location.replace(`/offline/table?game=${copy.key}`)));
}

const page = openGame((id, listener) => new LiveGame(id, listener));
race?.showRace(page);
if (page.stage.querySelector("[data-ghost]")) {
  import("./ghost.js").then(({ raceGhost }) => raceGhost(page));
}
