/** Who is logged in here. The server keeps a cookie that says so, which can be read offline. */

/** Like "guest-7" or "member-7", or nothing for a stranger. */
export const currentPlayer = () => /(?:^|; )player=([\w-]+)/.exec(document.cookie)?.[1] ?? "";

/**
 * It stays the same when a guest signs up.
 * @param {string} player
 */
export const numberOf = (player) => String(player).replace(/\D/g, "");

/** @param {string} player */
export const isCurrent = (player) => numberOf(player) === numberOf(currentPlayer());
