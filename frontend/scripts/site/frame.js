/** What every scrolling page does (templates/site/page.html): it says when it is offline or outdated. */

import { find } from "../lib/dom.js";
import { canReachSite } from "../net/reach.js";

/** Spreads out all the pages that are open at midnight. */
const JITTER_MS = 30_000;

export function watchFrame() {
  const notice = find(document, "[data-offline]");

  async function checkLine() {
    notice.hidden = navigator.onLine || (await canReachSite()) || navigator.onLine;
  }

  for (const type of ["offline", "online", "pageshow"]) addEventListener(type, checkLine);

  const { staleInMs } = find(document, "main").dataset;
  if (staleInMs) {
    // By the date, since timers stand still while a device sleeps.
    const staleAt = Date.now() + Number(staleInMs) + Math.random() * JITTER_MS;
    const watching = setInterval(async () => {
      if (Date.now() < staleAt || document.hidden || !(await canReachSite())) return;
      clearInterval(watching);
      location.reload();
    }, 2000);
  }
}
