import { find, setText } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { fetchDaily } from "../net/api.js";
import { pageAgeMs } from "../net/clock.js";

/**
 * Counts down to the next deal by the server's clock.
 * @param {HTMLElement} root
 */
export function startCountdown(root) {
  const closesAt = Date.parse(root.dataset.countdown ?? "");
  let deadline = performance.now() + Number(root.dataset.remainingMs) - pageAgeMs();

  function draw() {
    const left = deadline - performance.now();
    setText(find(root, "[data-left]"), clockTime(left));
    find(root, "[data-waiting]").hidden = left <= 0;
    find(root, "[data-ready]").hidden = left > 0;
  }

  // `performance.now()` stands still while some devices sleep.
  addEventListener("visibilitychange", async () => {
    const daily = document.hidden ? null : await fetchDaily();
    if (daily) deadline = performance.now() + closesAt - Date.parse(daily.now);
  });
  setInterval(draw, 250);
  draw();
}
