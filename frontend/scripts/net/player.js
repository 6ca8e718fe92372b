/** The logged-in player, from a cookie that the server sets and that can be read offline. */

/** For example "guest-7" or "member-7", or "" for an anonymous visitor. */
export const currentPlayer = () => /(?:^|; )player=([\w-]+)/.exec(document.cookie)?.[1] ?? "";

/**
 * The player's id, which stays the same when a guest signs up.
 * @param {string} player
 */
export const numberOf = (player) => String(player).replace(/\D/g, "");

/** @param {string} player */
export const isCurrent = (player) => numberOf(player) === numberOf(currentPlayer());
