import { post } from "../net/api.js";
import { tidyingLine } from "../rules/tidying.js";

/** Long enough that the search never starts between one quick move and the next. */
const PAUSE_MS = 300;
const STEP_MS = 110;

/**
 * Offers to play the rest of a practice game, once plain tidying wins.
 * @param {import("./page.js").GamePage} page
 */
export function offerFinish(page) {
  const button = page.button("finish");
  if (!button || !page.button("hint")) return;
  let timer = 0;
  let isFinishing = false;

  function line() {
    const { view, connection } = page.live;
    const isOpen = view?.canPlay && connection === "live" && !isFinishing;
    return isOpen ? tidyingLine(view.game.rule_set, view.shown.position) : [];
  }

  page.onView(({ canPlay }) => {
    clearTimeout(timer);
    if (!canPlay) button.hidden = true;
    timer = setTimeout(() => button.toggleAttribute("hidden", !line().length), PAUSE_MS);
  });
  page.command("finish", async () => {
    const moves = line();
    if (!moves.length) return;
    isFinishing = button.hidden = true;
    const answer = await post(`games/${page.id}/finish`);
    if (!answer.ok) page.notice.say(answer.message);
    for (const move of answer.ok ? moves : []) {
      if (!page.live.view?.legal.includes(move)) break;
      page.play(move);
      await new Promise((resolve) => setTimeout(resolve, STEP_MS));
    }
    isFinishing = false;
    page.draw();
  });
}
