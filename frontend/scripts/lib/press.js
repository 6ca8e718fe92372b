/**
 * Wires a button whose work takes a while, and ignores further presses until that is done.
 * @param {HTMLElement} button
 * @param {() => Promise<unknown>} work May resolve to a URL to navigate to.
 */
export function onPress(button, work) {
  button.addEventListener("click", async () => {
    if (button.classList.contains("busy")) return;
    button.classList.add("busy");
    const onward = await work();
    // The button stays busy during navigation. once.js resets it if the player comes back.
    if (typeof onward === "string") location.assign(onward);
    else button.classList.remove("busy");
  });
}
