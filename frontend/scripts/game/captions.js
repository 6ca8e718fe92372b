import { settings } from "../lib/settings.js";
import { cardName, KING, rankOf, suitOf } from "../rules/cards.js";

/** @import { View } from "../net/live-game.js" */

/** @param {string} card */
const isRed = (card) => "DH".includes(suitOf(card));

/**
 * The caption for each of a newcomer's first three moves, with the move that it points at.
 * @type {((view: View) => {text: string, move?: string})[]}
 */
const CAPTIONS = [
  (view) => {
    const moves = builds(view);
    const example = moves.find(({ card, host }) => isRed(card) === isRed(host)) ?? moves[0];
    const suit = view.game.rule_set.builds === "same-suit" ? "the same suit" : "any other suit";
    const rule = `A card goes on the next rank up of ${suit}.`;
    if (!example) return { text: rule };
    const { card, host, move } = example;
    return { text: `${rule} The ${cardName(card)} fits the ${cardName(host)}.`, move };
  },
  (view) => {
    const example = builds(view).find(({ isBuried }) => isBuried);
    const rule = "Buried cards move too, with all that lies on them.";
    if (!example) return { text: rule };
    return { text: `${rule} The ${cardName(example.card)} can.`, move: example.move };
  },
  () => ({
    text: "To win, build four runs from King down to Ace. Only a King fills an empty pile.",
  }),
];

/**
 * The legal moves that put one card on another.
 * @param {View} view
 */
function builds({ legal, shown: { position } }) {
  return legal.flatMap((move) => {
    const [card, to] = move.split(">");
    const host = position.piles[Number(to) - 1]?.at(-1);
    const isBuried = position.piles.some((pile) => pile.slice(0, -1).includes(card));
    return host && rankOf(card) !== KING ? [{ move, card, host, isBuried }] : [];
  });
}

/**
 * Teaches the rules at a newcomer's first table.
 * @param {import("./page.js").GamePage} page
 */
export function teach(page) {
  const { stage } = page;
  if (!stage.querySelector("[data-teach]") || settings.get("lesson") === "done") return;
  let text = "";

  page.onView((view) => {
    text = "";
    if (settings.get("captions") === "done" || !view.canPlay || view.game.head_start) return;
    const caption = CAPTIONS[view.shown.moves]?.(view);
    if (!caption) return settings.set("captions", "done");
    text = caption.text;
    if (caption.move && !stage.querySelector(".move-mark")) {
      page.table.mark([{ move: caption.move, tone: "good" }]);
    }
  });
  page.stand(() => text);
  stage.querySelector("[data-dismiss]")?.addEventListener("click", () => {
    if (!text) return;
    settings.set("captions", "done");
    page.draw();
  });
}
