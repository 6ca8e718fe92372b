import { find, setText } from "../../widgets/dom.js";
import { lateness } from "../../widgets/format.js";

/**
 * How many are watching, and for a race's spectator how late.
 * @param {import("./page.js").GamePage} page
 */
export function showAudience(page) {
  const { stage, live } = page;
  live.onAudience = (news) => {
    if (news.type === "watchers") {
      setText(find(stage, "[data-watchers]"), news.count ? `${news.count} watching` : "");
    } else {
      const wait = `This table opens within ${Math.ceil(news.ms / 1000)} s.`;
      setText(find(stage, ".while-loading"), `Spectators see the race late. ${wait}`);
    }
  };
  const late = stage.querySelector("[data-late]");
  if (late) page.onView(({ game }) => setText(late, lateness(game.delay_ms)));
}
