/** Offline support that every page runs. The larger modules are loaded only when needed. */

import { keysFrom } from "../lib/stored.js";
import { lastSeen } from "../net/last-seen.js";

/** Installation waits this long, so that it doesn't slow the page's load or the first moves. */
const SETTLED_MS = 2000;
const RETRY_MS = 30_000;

const isTable = document.querySelector(".live[data-game]");

async function handIn() {
  if (document.querySelector("[data-offline-lobby]")) return;
  // Upload only on a page that has a banner for reporting the outcome.
  if (!document.querySelector("[data-waiting-moves]") || !keysFrom("offline-game:").length) return;
  await import("../offline/waiting-games.js").then(({ handInAndTell }) => handInAndTell(), ignore);
}

function install() {
  import("../offline/install.js").then(({ install }) => install(), ignore);
}

function installWhenSettled() {
  // Safari has no idle callbacks, and a busy device may never be idle.
  setTimeout(() => {
    if (!window.requestIdleCallback) install();
    else requestIdleCallback(install, { timeout: SETTLED_MS });
  }, SETTLED_MS);
}

function ignore() {}

// `lastSeen` also deletes the cached games of a login that has ended.
addEventListener("pageshow", lastSeen);
// Plain HTTP has neither API, and a browser that blocks storage refuses locks.
if (navigator.serviceWorker && navigator.locks) {
  // A new release waits to activate while any page holds this lock.
  if (isTable)
    navigator.locks.request("table", { mode: "shared" }, () => new Promise(ignore)).catch(ignore);
  // Install last, because a request during the takeover can keep the old worker alive.
  handIn().finally(installWhenSettled);
  addEventListener("online", handIn);
  setInterval(handIn, RETRY_MS);
}
