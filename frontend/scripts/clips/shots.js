/** Which positions a clip shows, and for how long. */

/**
 * One frame of a clip: the cards are `along` the way from one position to another, from 0 to 1.
 * @typedef {{from: number, to: number, along: number, ms: number}} Shot
 */

/** A longer stretch skips positions, so that a clip lasts about half a minute at most. */
export const MOST_STEPS = 150;
const AIM_MS = 24_000;
const STEP_MS = { shortest: 200, longest: 800 };
const FIRST_MS = 1000;
const LAST_MS = 2500;
const FLIGHT = [0.45, 0.85];
const FLIGHT_MS = 40;

/**
 * The first and last positions of a stretch of moves. Undo and restart have no move number.
 * @param {number[]} counts How many moves have been made at each position.
 * @param {number} firstMove
 * @param {number} lastMove
 * @returns {[number, number]}
 */
export function stretchOf(counts, firstMove, lastMove) {
  return [counts.indexOf(firstMove) - 1, counts.indexOf(lastMove)];
}

/**
 * @param {[number, number]} stretch The first and last positions, which always show.
 * @param {number} steps How many positions follow the first. No more than the stretch has.
 * @returns {Shot[]}
 */
export function shotsOf([first, last], steps) {
  const stepMs = Math.max(STEP_MS.shortest, Math.min(STEP_MS.longest, AIM_MS / steps));
  const shots = [{ from: first, to: first, along: 1, ms: FIRST_MS }];
  for (let step = 1; step <= steps; step++) {
    const from = shots[shots.length - 1].to;
    const to = first + Math.round(((last - first) * step) / steps);
    const flight = to - from <= 2 ? FLIGHT : [];
    const ms = step === steps ? LAST_MS : stepMs - flight.length * FLIGHT_MS;
    shots.push(...flight.map((along) => ({ from, to, along, ms: FLIGHT_MS })));
    shots.push({ from, to, along: 1, ms });
  }
  return shots;
}
