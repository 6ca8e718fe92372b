import { find, setText } from "../lib/dom.js";
import { Socket } from "../net/socket.js";

// A host who races a ghost while they wait is told when someone comes.
const call = find(document, "[data-lobby-call]");

new Socket(
  `/ws/races/${call.dataset.lobbyCall}`,
  {
    onMessage(/** @type {import("../races/feed.js").Race & {type: string}} */ race) {
      if (race.type !== "race") return;
      const waiting = race.phase === "lobby" && race.racers.find(({ present }) => present);
      call.hidden = !waiting;
      setText(find(call, "bdi"), waiting ? waiting.name : "");
    },
    onConnection() {},
  },
  { pings: false },
);
