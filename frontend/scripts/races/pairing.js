/** Looks for a stranger, while this page's player waits alone in an open lobby. */

import { post } from "../net/api.js";

const AGAIN_MS = 5000;

/** @param {import("./feed.js").RaceFeed} feed */
export function seekStranger(feed) {
  let wasWaiting = false;

  function isWaiting() {
    const { race, me, connection } = feed;
    const isAlone = !race.racers.some((racer) => racer !== me && racer.present);
    return race.open && race.phase === "lobby" && connection === "live" && !!me?.present && isAlone;
  }

  async function ask() {
    if (!isWaiting()) return;
    const paired = await post("pairing?socket=true", { rules: feed.race.rules });
    if (paired.ok && paired.body.id !== feed.race.id) location.replace(`/races/${paired.body.id}`);
  }

  feed.onChange(() => {
    if (!wasWaiting) ask();
    wasWaiting = isWaiting();
  });
  setInterval(ask, AGAIN_MS);
}
