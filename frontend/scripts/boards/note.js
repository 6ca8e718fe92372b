import { find, setText } from "../lib/dom.js";

/**
 * Says why a player's own win is off the board, or how to prove it (templates/boards/note.html).
 * @param {{note: string, proving_ms: number | null}} win
 */
export function showNote({ note, proving_ms }) {
  const root = document.querySelector("[data-note]");
  if (!root) return;
  root.toggleAttribute("hidden", !note);
  setText(find(root, "[data-note-text]"), note);
  root.querySelector("[data-note-link]")?.toggleAttribute("hidden", proving_ms === null);
}
