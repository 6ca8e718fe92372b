/** What every page does for play offline. The work itself is loaded late, and only if it is due. */

import { keysFrom, read, write } from "../lib/stored.js";
import { lastSeen } from "../net/last-seen.js";

/** The page's own files and first moves come first. */
const SETTLED_MS = 2000;
const RETRY_MS = 30_000;

const isTable = document.querySelector(".live[data-game]");

async function handIn() {
  if (document.querySelector("[data-offline-lobby]")) return;
  // Word of them needs a page that scrolls.
  if (!document.querySelector("[data-waiting-moves]") || !keysFrom("offline-game:").length) return;
  await import("../offline/waiting-games.js").then(({ handInAndTell }) => handInAndTell(), ignore);
}

function install() {
  import("../offline/install.js").then(({ install }) => install(), ignore);
}

function installWhenSettled() {
  // Safari tells of no idle moments, and a busy device may have none.
  setTimeout(() => {
    if (!window.requestIdleCallback) install();
    else requestIdleCallback(install, { timeout: SETTLED_MS });
  }, SETTLED_MS);
}

function ignore() {}

/** The server's table takes over from a game that was dealt offline, once it has all its moves. */
function dropOfflineCopy() {
  for (const key of keysFrom("offline-game:")) {
    const { sent, moves } = read(key) ?? {};
    const isHere = location.pathname === `/games/${sent?.id}`;
    if (isHere && sent.entries === moves.length) write(key, null);
  }
}

if (isTable?.getAttribute("data-game")) dropOfflineCopy();
// This forgets the tables of a login that has ended.
addEventListener("pageshow", lastSeen);
// Plain HTTP has neither, and a browser that blocks storage refuses locks.
if (navigator.serviceWorker && navigator.locks) {
  // For as long as any page holds this, a new release waits.
  if (isTable)
    navigator.locks.request("table", { mode: "shared" }, () => new Promise(ignore)).catch(ignore);
  // A new release is let in last, since any request just then can keep the old one.
  handIn().finally(installWhenSettled);
  addEventListener("online", handIn);
  setInterval(handIn, RETRY_MS);
}
