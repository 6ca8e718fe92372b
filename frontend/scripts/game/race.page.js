/** A race beside its table: the countdown, everyone's progress, and the place in the result. */

import { find, setText } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { feedOfPage } from "../races/feed.js";
import { Lanes } from "../races/lanes.js";
import { placing } from "../races/podium.js";
import { offerRematch } from "../races/rematch.js";
import { countDown } from "../races/start.js";

const WARNING_MS = 60_000;
const LINGER_MS = 3000;

const feed = feedOfPage();
const rivals = find(document, "[data-rivals]");
const gameId = find(document, "[data-game]").dataset.game;
const lanes = new Lanes(rivals);
const shown = () => feed.race.racers.find(({ game }) => game === gameId);

feed.onChange(() => {
  lanes.show(feed.race.racers, feed.me);
  rivals.dataset.rivals = feed.connection;
});

countDown(feed);

/** Opening the game marks the racer as present, so wait until the tab is visible. */
export async function inSight() {
  while (document.hidden) {
    await new Promise((wake) =>
      document.addEventListener("visibilitychange", wake, { once: true }),
    );
  }
}

/** @param {import("./page.js").GamePage} page */
export function showRace(page) {
  const winners = () => feed.race.racers.filter(({ status }) => status === "won");
  const announced = new Set(winners().map(({ game }) => game));
  let isWarned = false;
  let { rematch } = feed.race;

  feed.onChange(() => {
    for (const { game, name, time_ms } of winners()) {
      if (announced.has(game) || !page.live.view?.canPlay || game === gameId) continue;
      announced.add(game);
      page.notice.say(`${name} finished in ${clockTime(time_ms ?? 0)}. Play on for your place.`);
    }
    // The rematch button is in the result panel, which the player may have closed.
    if (feed.race.rematch !== rematch && find(page.stage, "[data-result]").hidden) {
      page.notice.say("A rematch has been called. Press Result to join it.");
    }
    rematch = feed.race.rematch;
    setText(find(page.stage, "[data-placing]"), placingText());
    if (shown()?.place === 1 && shown()?.status === "expired") {
      const who = page.live.view?.game.role === "player" ? "You" : shown()?.name;
      setText(find(page.stage, '[data-field="title"]'), `${who} led when time ran out`);
    }
    for (const link of page.stage.querySelectorAll("[data-after-race]")) {
      link.toggleAttribute("hidden", feed.race.phase !== "finished");
    }
    const onward = find(page.stage, "[data-to-race]");
    setText(onward, feed.race.phase === "finished" ? "See the podium" : "Follow the race");
  });
  offerRematch(feed);
  returnToEvent(page);

  // On a phone the lanes have no heading, so the time left takes the move count's place.
  const underClock = document.createElement("span");
  underClock.className = "count time-left";
  find(page.stage, ".meters").append(underClock);

  setInterval(() => {
    const isOver = feed.race.phase === "finished";
    const left = feed.until("ends_at");
    const time = isOver ? "Finished" : `${clockTime(left)} left`;
    setText(find(rivals, "[data-left]"), feed.connection === "offline" ? "Reconnecting…" : time);
    setText(underClock, time);
    if (isWarned || left > WARNING_MS || left < WARNING_MS - 5000) return;
    isWarned = true;
    // In a one-minute race, the warning would otherwise appear right at the start.
    const hasRun = feed.until("starts_at") < -WARNING_MS / 2;
    if (hasRun && page.live.view?.canPlay) page.notice.say("One minute left.");
  }, 250);
}

/**
 * Returns to the event's page after the round, because that page starts the next one.
 * @param {import("./page.js").GamePage} page
 */
function returnToEvent(page) {
  const link = page.stage.querySelector("[data-to-event]");
  if (!(link instanceof HTMLAnchorElement) || feed.race.phase === "finished") return;
  const wasIn = Boolean(feed.me);
  let isGoing = false;
  feed.onChange(() => {
    const isRemoved = wasIn && !feed.me;
    if (isRemoved) page.notice.say("The organiser has removed you from this event.");
    if (isGoing || !(isRemoved || feed.race.phase === "finished")) return;
    isGoing = true;
    setTimeout(() => location.assign(link.href), LINGER_MS);
  });
}

function placingText() {
  const place = shown()?.place;
  if (place) return `Came ${placing(feed.race, place)} in the race`;
  return "The place is settled when the race finishes.";
}
