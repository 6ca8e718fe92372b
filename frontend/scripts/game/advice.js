import { find, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { DeadEnds } from "./dead-ends.js";
import { Hints } from "./hints.js";

/** @import { GamePage } from "./page.js" */

/**
 * Shows hints, dead-end warnings and the buttons that get out of a dead end.
 * @param {GamePage} page
 */
export function advise(page) {
  const { stage, live, notice } = page;
  const hints = new Hints(page.id, page.listener);
  const deadEnds = new DeadEnds(() => page.draw());
  let reviewNext = false;

  page.command("hint", () => {
    notice.say(live.connection === "live" ? "" : "A hint needs a connection.");
    if (live.connection === "live") hints.request();
  });
  page.command("go-back", () => {
    const undos = hints.current?.undos ?? 0;
    page.focusTable();
    for (let done = 0; done < undos; done++) page.play("undo");
    notice.say("This position can still be won.");
  });
  page.command("resign-and-review", () => {
    page.confirm("resign", () => {
      reviewNext = true;
      page.play("resign");
    });
  });
  find(stage, "[data-dismiss]").addEventListener("click", () => {
    notice.dismiss();
    page.focusTable();
  });

  page.onView((view) => {
    hints.follow(view);
    deadEnds.follow(view);
    const { move, undos, verdict } = hints.current ?? {};
    page.table.mark(move ? [{ move, tone: "good" }] : []);
    page.button("hint")?.setAttribute("aria-busy", String(hints.isWaiting));
    const advised = verdict === "unwinnable" || Boolean(undos);
    const stuck = view.canPlay && (deadEnds.current !== "" || advised);
    stage.querySelector("[data-offers]")?.toggleAttribute("hidden", !stuck);
    const back = page.button("go-back");
    back?.toggleAttribute("hidden", !undos);
    if (back) setText(back, `Go back ${count(undos ?? 0, "move")}`);
    if (reviewNext && view.status === "resigned") {
      reviewNext = false;
      location.assign(`/games/${page.id}/review`);
    }
  });

  page.stand(({ canPlay }) => {
    if (hints.isWaiting) return "Looking for a way to win…";
    if (hints.current) return hints.current.message;
    return deadEnds.current && `${deadEnds.current}${canPlay ? " Undo, restart or resign." : ""}`;
  });

  const address = new URL(location.href);
  if (!address.searchParams.has("solve")) return;
  // A reload, or a shared link, should not ask again.
  address.searchParams.delete("solve");
  history.replaceState(null, "", address);
  if (stage.querySelector("[data-no-hint]")) askForHint(page);
  else hints.request();
}

/**
 * Presses the hint button, or says why there is none.
 * @param {GamePage} page
 */
export function askForHint(page) {
  const button = page.button("hint");
  const reason = page.stage.querySelector("[data-no-hint]")?.textContent;
  if (button) button.click();
  else page.notice.say(reason ?? "This game is over. Its review shows where it turned.");
}
