import { LiveGame } from "../net/live-game.js";
import { openGame } from "./parts.js";

// A racer's page loads during the countdown, and its socket brings the cards at zero.
const isRace = document.querySelector("[data-rivals]");
const race = isRace && (await import("./race.page.js").catch(() => null));
await race?.inSight();

const page = openGame((id, listener) => new LiveGame(id, listener));
race?.showRace(page);
if (page.stage.querySelector("[data-ghost]")) {
  import("./ghost.js").then(({ raceGhost }) => raceGhost(page));
}
