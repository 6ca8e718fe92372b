let wanted = false;
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

function renew() {
  lock?.then((held) => held?.release());
  // A browser may refuse, as when the battery is low.
  lock =
    wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
}

/** @param {boolean} on Whether to stop the screen from sleeping, where the browser can. */
export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  // The browser takes the lock away from a hidden tab.
  document.addEventListener("visibilitychange", renew);
  renew();
}
