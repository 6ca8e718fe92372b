import { find, setText } from "../lib/dom.js";

/**
 * Counts down to the start by the server's clock.
 * @param {import("./feed.js").RaceFeed} feed
 */
export function countDown(feed) {
  const sign = find(document, "[data-starting]");
  let timer = 0;
  function tick() {
    clearTimeout(timer);
    const left = feed.race.phase === "countdown" ? feed.until("starts_at") : 0;
    sign.hidden = left <= 0;
    if (left <= 0) return;
    setText(find(sign, "[data-seconds]"), String(Math.ceil(left / 1000)));
    timer = setTimeout(tick, Math.ceil(left % 1000));
  }
  feed.onChange(tick);
}
