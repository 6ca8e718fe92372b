import { FACE_DOWN } from "./cards.js";

const DEALT_TO_A_PILE = 5;

/**
 * A face-down card never moves, so its place in the deal names it, unless that is `??` too.
 * @param {import("./types.js").Position} position
 * @param {string[]} deal
 * @returns {{position: import("./types.js").Position, exposed: string[]}}
 */
export function faceUp(position, deal) {
  const piles = position.piles.map((pile, i) =>
    pile.map((card, height) => (card === FACE_DOWN ? deal[i * DEALT_TO_A_PILE + height] : card)),
  );
  const exposed = piles.flatMap((pile, i) =>
    pile.filter((card, height) => card !== position.piles[i][height]),
  );
  return { position: { ...position, piles }, exposed };
}
