// Work that can wait until the frame that shows a move is on its way to the screen.

/** @type {Set<() => void>} */
const waiting = new Set();

function flush() {
  const due = [...waiting];
  waiting.clear();
  for (const work of due) work();
}

// A page that is out of sight has no frames, and may never run again.
addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);

/** @param {() => void} work Runs once, however often it is asked for meanwhile. */
export function afterPaint(work) {
  if (document.hidden) return work();
  // A frame that never comes must not hold up the work, so a timer runs beside it.
  if (!waiting.size) {
    const timer = setTimeout(flush, 100);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      setTimeout(flush);
    });
  }
  waiting.add(work);
}
