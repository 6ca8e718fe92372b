/** The event whose next round this browser waits for. */

import { read, write } from "../lib/stored.js";

const KEY = "awaited-event";

/** @param {{id: string, seat: number, round: number} | null} event */
export const awaitRound = (event) => write(KEY, event);

/** Listens for the awaited round, on the pages that a player may visit between rounds. */
export async function answerCalls() {
  const awaited = read(KEY);
  if (!awaited) return;
  const call = await import("./call.js").catch(() => null);
  call?.listenForRound(awaited, () => awaitRound(null));
}
