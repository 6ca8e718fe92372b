/**
 * The pressed key, in lower case. On a layout with no Latin letters, this is the letter that a
 * QWERTY keyboard has in the same position.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function keyOf({ key, code, shiftKey }) {
  if (key === "?" || key === "؟") return "?";
  // On AZERTY the digits need Shift, which is too slow in a race, so use the physical key.
  const digit = shiftKey ? null : /^Digit(\d)$/.exec(code)?.[1];
  const isOwn = /^[A-Za-z0-9]$/.test(key) || (/^[A-Z][a-z]/.test(key) && key !== "Dead");
  return (digit ?? (isOwn ? key : (/^Key([A-Z])$/.exec(code)?.[1] ?? key))).toLowerCase();
}
