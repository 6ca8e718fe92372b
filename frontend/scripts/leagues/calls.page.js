/** Shows a member the races that wait in their leagues (templates/leagues/calls.html). */

import { refreshParts } from "../lib/fresh.js";
import { Socket } from "../net/socket.js";

/** @import { CallsMessage } from "#api" */
/** @import { Listener } from "../net/socket.js" */

/** @type {Listener<CallsMessage & {type: string}>} */
const listener = {
  onMessage({ type, calls }) {
    if (type === "calls" && (calls.length || document.querySelector("[data-call]"))) refreshParts();
  },
  onConnection() {},
};
new Socket("/ws/leagues/calls", listener, { pings: false });
