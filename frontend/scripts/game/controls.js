/**
 * Undo, redo, restart and resign.
 * @param {import("./page.js").GamePage} page
 */
export function addControls(page) {
  /** @param {import("../net/live-game.js").View} view */
  const hasMoved = ({ shown }) => shown.canUndo;
  page.command("undo", () => page.play("undo"), hasMoved);
  page.command(
    "redo",
    () => page.play(page.live.view?.shown.redo ?? ""),
    ({ shown }) => shown.redo !== null,
  );
  page.command("restart", () => page.confirm("restart"), hasMoved);
  page.command("resign", () => page.confirm("resign"));
}
