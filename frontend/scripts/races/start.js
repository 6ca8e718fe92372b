import { find, setText } from "../lib/dom.js";

/**
 * Counts down to the start by the server's clock, and resolves at zero.
 * @param {import("./feed.js").RaceFeed} feed
 * @returns {Promise<void>}
 */
export function countDown(feed) {
  const sign = find(document, "[data-starting]");
  return new Promise((resolve) => {
    let timer = 0;
    function tick() {
      clearTimeout(timer);
      const { phase } = feed.race;
      const left = phase === "countdown" ? feed.until("starts_at") : 0;
      sign.hidden = left <= 0;
      if (left <= 0) return phase === "lobby" ? undefined : resolve();
      setText(find(sign, "[data-seconds]"), String(Math.ceil(left / 1000)));
      timer = setTimeout(tick, Math.ceil(left % 1000));
    }
    feed.onChange(tick);
  });
}
