/** @type {Set<string>} */
const reasons = new Set();
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

function renew() {
  lock?.then((held) => held?.release());
  // A browser may refuse, as when the battery is low.
  lock =
    reasons.size && !document.hidden
      ? navigator.wakeLock?.request("screen").catch(() => {})
      : undefined;
}

/**
 * Stops the screen from sleeping, where the browser can, for as long as any reason is on.
 * @param {boolean} on
 */
export function keepAwake(on, reason = "page") {
  if (on === reasons.has(reason)) return;
  reasons[on ? "add" : "delete"](reason);
  // The browser takes the lock away from a hidden tab.
  document.addEventListener("visibilitychange", renew);
  renew();
}
