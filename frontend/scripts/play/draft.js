/** Saves the deal being entered. The draft is kept after play, so that it can be corrected. */

/** @typedef {{text: string, rules: string}} Draft */

const KEY = "entered-deal";

/** @param {Draft} draft */
export function keepDraft(draft) {
  try {
    localStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // Storage may be blocked or full. The page works without it.
  }
}

/** @returns {Draft | null} */
export function keptDraft() {
  try {
    const { text, rules } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return typeof text === "string" && typeof rules === "string" ? { text, rules } : null;
  } catch {
    return null;
  }
}
