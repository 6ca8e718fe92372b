/** Sends leftover unsent moves from any page, because a ranked clock runs until they arrive. */

import { gamesWithUnsent } from "../net/unsent.js";

const LOOK_MS = 5000;

/** The game that is open on this page sends its own moves. */
const taken = new Set([document.querySelector(".live[data-game]")?.getAttribute("data-game")]);
/** Only games found by two checks in a row are sent, so that an open tab can send its own first. */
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
