/** The odds of each move in the position in view, on request. */

import { find, setText } from "../../lib/dom.js";
import { count, moveText } from "../../lib/format.js";
import { onPress } from "../../lib/press.js";
import { call } from "../../net/api.js";
import { row, write } from "./fields.js";

/** @import { Odds } from "#api" */
/** @import { Viewer } from "./viewer.js" */

const BEST_SHOWN = 3;
const NOTE =
  "How often a win is still there after each move, going only by the cards seen so far. " +
  "That takes perfect play, so real chances are lower.";

/**
 * @param {HTMLElement} stage
 * @param {Viewer} viewer
 */
export function offerOdds(stage, viewer) {
  const root = find(stage, "[data-odds]");
  viewer.addEventListener("seek", () => {
    root.hidden = true;
  });
  onPress(find(stage, '[data-do="odds"]'), async () => {
    const answer = await call(`games/${viewer.replay.id}/odds?seq=${viewer.index}`);
    setText(find(stage, "[data-refusal]"), answer.ok ? "" : answer.message);
    /** @type {Odds} */
    const odds = answer.body;
    if (!answer.ok || !viewer.isOnGame || odds.seq !== viewer.index) return;
    const best = odds.moves[0]?.chance;
    const shown = odds.moves.filter(({ chance }, at) => at < BEST_SHOWN || chance < best);
    const rows = shown.map(({ move, chance }) =>
      row(`${Math.round(chance * 100)}%`, moveText(move), () => {
        viewer.mark([{ move, tone: chance && chance === best ? "good" : "bad" }]);
        viewer.scrollToTable();
      }),
    );
    find(root, "ol").replaceChildren(...rows);
    const more = odds.moves.length - shown.length;
    write(
      root,
      "odds-more",
      more ? `As good as the best, and not shown: ${count(more, "move")}.` : "",
    );
    write(root, "odds-note", rows.length ? NOTE : "No move leads anywhere new.");
    root.hidden = false;
    find(root, "h2").focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
  });
}
