import { forget, isOwn, keptGame, lockOf } from "./games.js";
import { handIn } from "./hand-in.js";

/**
 * Gives the server all of a game that was dealt here, and deletes this device's copy, so that the
 * game goes on in one log. A tab that has the copy open loses it.
 * @param {string} key
 * @throws If the server could not be told.
 */
export async function rejoin(key) {
  await navigator.locks.request(lockOf(key), { steal: true }, async () => {
    const game = keptGame(key);
    if (!game || !isOwn(game)) return;
    if (!(await handIn(game))) throw new Error("The game could not be handed in.");
    forget(game);
  });
}
