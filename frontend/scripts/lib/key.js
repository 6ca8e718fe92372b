/**
 * The key that was meant, in lower case. Under a layout with no Latin letters, that is the one
 * printed in the same place.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function keyOf({ key, code, shiftKey }) {
  if (key === "?" || key === "؟") return "?";
  // On AZERTY the digits need Shift, which a racer has no finger for.
  const digit = shiftKey ? null : /^Digit(\d)$/.exec(code)?.[1];
  const isOwn = /^[A-Za-z0-9]$/.test(key) || (/^[A-Z][a-z]/.test(key) && key !== "Dead");
  return (digit ?? (isOwn ? key : (/^Key([A-Z])$/.exec(code)?.[1] ?? key))).toLowerCase();
}
