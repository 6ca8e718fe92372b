import { find } from "../lib/dom.js";
import { settings } from "../lib/settings.js";

/** Shows templates/today/home_screen.html where the site can be installed, until it is answered. */
export function offerHomeScreen() {
  const banner = document.querySelector("[data-home-screen]");
  if (!banner || settings.get("install") === "done") return;
  banner.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    settings.set("install", "done");
    banner.remove();
  });
  // Safari on an iPhone or iPad has no prompt, so the banner says what to press.
  if ("standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints) {
    banner.removeAttribute("hidden");
  }
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    const button = find(banner, '[data-do="install"]');
    button.onclick = () => /** @type {Event & {prompt(): void}} */ (event).prompt();
    button.hidden = false;
    find(banner, "[data-by-hand]").hidden = true;
    banner.removeAttribute("hidden");
  });
}
