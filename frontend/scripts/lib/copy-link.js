import { find, setText } from "./dom.js";

/**
 * Wires the button beside an invitation link, if there is one.
 * @param {ParentNode} root
 */
export function offerLink(root) {
  root.querySelector("[data-copy-invitation]")?.addEventListener("click", async () => {
    const link = /** @type {HTMLInputElement} */ (find(root, "#invitation"));
    const status = find(root, "[data-copied]");
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      setText(status, "Copied. Anyone who has this link can join.");
    } catch {
      setText(status, "The browser wouldn’t copy it. The link is selected for you to copy.");
    }
  });
}
