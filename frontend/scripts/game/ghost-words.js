/** What a page says of a recorded rival. A challenge names the friend who sent it. */

/**
 * @typedef {object} Words
 * @property {string} hasWon
 * @property {string} wasFaster
 * @property {string} neitherWon
 * @property {string} deadHeat
 * @property {string} splitResigned
 * @property {(time: string) => string} splitWon
 * @property {(cards: number) => string} splitLeads
 * @property {(time: string) => string} wonIn
 * @property {(margin: string) => string} wonBy
 * @property {(player: string) => string} neverWon
 * @property {(player: string, margin: string) => string} beaten
 */

/** @type {Words} */
export const OF_A_GHOST = {
  hasWon: "The ghost has won.",
  wasFaster: "The ghost was faster",
  neitherWon: "The ghost didn’t win either.",
  deadHeat: "A dead heat with the ghost.",
  splitResigned: "Ghost resigned",
  splitWon: (time) => `Ghost won, ${time}`,
  splitLeads: (cards) => `Ghost leads by ${cards}`,
  wonIn: (time) => `The ghost won, in ${time}.`,
  wonBy: (margin) => `The ghost won by ${margin}.`,
  neverWon: (player) => `${player} beat the ghost, which never won.`,
  beaten: (player, margin) => `${player} beat the ghost by ${margin}.`,
};

/**
 * The split stands under the friend's name, and has no room to repeat it.
 * @param {string} name
 * @returns {Words}
 */
export function ofAFriend(name) {
  return {
    hasWon: `${name} has won.`,
    wasFaster: `${name} was faster`,
    neitherWon: `${name} didn’t win either.`,
    deadHeat: `A dead heat with ${name}.`,
    splitResigned: "Resigned",
    splitWon: (time) => `Won in ${time}`,
    splitLeads: (cards) => `Leads by ${cards}`,
    wonIn: (time) => `${name} won, in ${time}.`,
    wonBy: (margin) => `${name} won by ${margin}.`,
    neverWon: (player) => `${player} beat ${name}, who didn’t win.`,
    beaten: (player, margin) => `${player} beat ${name} by ${margin}.`,
  };
}
