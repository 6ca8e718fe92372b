// Defers work until the frame that shows a move has been painted.

/** @type {Set<() => void>} */
const waiting = new Set();

function flush() {
  const due = [...waiting];
  waiting.clear();
  for (const work of due) work();
}

// A hidden page gets no animation frames, and may never run again.
addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);

/** @param {() => void} work Runs once, even if it is queued several times. */
export function afterPaint(work) {
  if (document.hidden) return work();
  // The timer is a fallback in case no animation frame comes.
  if (!waiting.size) {
    const timer = setTimeout(flush, 100);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      setTimeout(flush);
    });
  }
  waiting.add(work);
}
