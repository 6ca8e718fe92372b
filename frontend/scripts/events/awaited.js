/** The events whose next rounds this browser waits for. */

import { keysFrom } from "../lib/stored.js";

export const AWAITED = "awaited-event:";

/** Loads the code that calls a player to a round, but only for a player who is in an event. */
export function answerCalls() {
  function look() {
    if (keysFrom(AWAITED).length)
      import("./call.js").then(
        ({ listen }) => listen(),
        () => {},
      );
  }
  // The player may join in another tab, or come Back to this page after joining.
  for (const type of ["pageshow", "storage", "visibilitychange"]) addEventListener(type, look);
  look();
}
