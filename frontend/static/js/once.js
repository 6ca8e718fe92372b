// Every form and button acts once. Not a module: on a slow line a press comes before those do.
{
  /** Two presses this close in time, and in pixels, are one. */
  const BOUNCE = { ms: 400, pixels: 12 };
  /** No event says that the player stopped a page from loading, so in the end a form is free. */
  const PATIENCE_MS = 30_000;
  const CONTROLS = "a, button, dialog, label, summary";

  /** @type {PointerEvent[]} The latest two. */
  const presses = [];
  let freeing = 0;

  const free = () => {
    clearTimeout(freeing);
    freeing = 0;
    for (const button of document.querySelectorAll(".busy")) button.classList.remove("busy");
  };

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
    if (method !== "post" || form.target) return;
    if (freeing) return event.preventDefault();
    freeing = setTimeout(free, PATIENCE_MS);
    submitter?.classList.add("busy");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && free());

  /** @param {Event} event */
  const controlOf = ({ target }) => target instanceof Element && target.closest(CONTROLS);

  addEventListener("pointerdown", (press) => presses.push(press) > 2 && presses.shift(), true);
  // The second of two taps must not press what the first one brought under the finger.
  addEventListener(
    "click",
    (event) => {
      const [first, second] = presses;
      if (!second || !event.detail || !controlOf(event)) return;
      const apart = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
      const isBounce = second.timeStamp - first.timeStamp < BOUNCE.ms && apart < BOUNCE.pixels;
      if (!isBounce || controlOf(first) === controlOf(second)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
