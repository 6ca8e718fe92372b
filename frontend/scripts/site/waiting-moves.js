/** Every page sends the moves that a table left unsent, since a ranked clock runs until they come. */

import { gamesWithUnsent } from "../net/unsent.js";

const LOOK_MS = 5000;

/** A table sees to its own game. */
const taken = new Set([document.querySelector(".live[data-game]")?.getAttribute("data-game")]);
/** Between two looks, a table that is open and online has sent its moves itself. */
let seen = gamesWithUnsent();

async function look() {
  const games = gamesWithUnsent();
  const due = [...games].filter((game) => seen.has(game) && !taken.has(game));
  seen = games;
  const sender = due.length && (await import("./send-waiting-moves.js").catch(() => null));
  if (!sender) return;
  for (const game of due.filter((game) => !taken.has(game))) {
    taken.add(game);
    sender.send(game, () => taken.delete(game));
  }
}

look();
setInterval(look, LOOK_MS);
