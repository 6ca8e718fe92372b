/** Shows the offline notice and reloads stale pages. For templates/site/page.html. */

import { find } from "../lib/dom.js";
import { pageAgeMs } from "../net/clock.js";
import { canReachSite } from "../net/reach.js";

/** Jitter, so that the pages open at midnight don't all reload at once. */
const JITTER_MS = 30_000;

export function watchFrame() {
  const notice = find(document, "[data-offline]");

  async function checkLine() {
    notice.hidden = navigator.onLine || (await canReachSite()) || navigator.onLine;
  }

  for (const type of ["offline", "online", "pageshow"]) addEventListener(type, checkLine);

  const { staleInMs } = find(document, "main").dataset;
  if (staleInMs) {
    // Compare dates, because timers stop while a device sleeps.
    const staleAt = Date.now() + Number(staleInMs) - pageAgeMs() + Math.random() * JITTER_MS;
    const watching = setInterval(async () => {
      if (Date.now() < staleAt || document.hidden || !(await canReachSite())) return;
      clearInterval(watching);
      location.reload();
    }, 2000);
  }
}
