/** Brings a player back from another page, such as a replay, when the next round starts. */

import { Socket } from "../net/socket.js";

/** @import { EventState } from "./feed.js" */

/**
 * @param {{id: string, seat: number, round: number}} awaited
 * @param {() => void} forget
 */
export function listenForRound({ id, seat, round }, forget) {
  const listener = {
    onMessage(/** @type {EventState & {type: string}} */ event) {
      if (event.type !== "event") return;
      const isIn = event.table.some((row) => row.seat === seat);
      if (isIn && event.phase !== "finished" && event.round <= round) return;
      socket.close();
      forget();
      const isOn = event.phase === "countdown" || event.phase === "running";
      if (isIn && isOn && !document.hidden) location.assign(`/events/${id}`);
    },
    onConnection(/** @type {string} */ state) {
      if (state === "refused") forget();
    },
  };
  const socket = new Socket(`/ws/events/${id}`, listener, { pings: false });
}
