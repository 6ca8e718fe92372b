import { find, setText } from "../lib/dom.js";
import { lateness } from "../lib/format.js";

/**
 * Shows the number of watchers and, to a race's spectator, the delay.
 * @param {import("./page.js").GamePage} page
 */
export function showWatcherCount(page) {
  const { stage, live } = page;
  const late = stage.querySelector("[data-late]");
  live.onWatching = (news) => {
    if (news.type === "watchers") {
      setText(find(stage, "[data-watchers]"), news.count ? `${news.count} watching` : "");
    } else if (late) {
      const wait = `This table opens within ${Math.ceil(news.ms / 1000)} s.`;
      setText(find(stage, ".while-loading"), `Spectators see the race late. ${wait}`);
    }
  };
  if (late) page.onView(({ game }) => setText(late, lateness(game.delay_ms)));
}
