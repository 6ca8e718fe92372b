// One card on the screen: where it belongs, how it is marked, and where its picture has got to.

/** @import { Spot } from "./layout.js" */
/** @typedef {{x: number, y: number}} Point */

const FLIGHT_MS = 150;
/** How much of its way a card has still to go in the first frame that shows its move. */
const FIRST_FRAME = 0.65;
/** How much of its width shows as a card begins to turn over. */
const EDGE_ON = 0.15;

export class Sprite {
  /** @type {string[]} Those of art/card.js, which are also its element's classes. */
  marks = [];
  /** Where its picture is, while that is not at its spot: in flight, or carried. */
  offset = { x: 0, y: 0 };
  /** Its share of its width, which is less than all while it turns over. */
  turned = 1;
  /** On its way from another stack, or from the hand, and so above the cards at rest. */
  isAloft = false;
  isCarried = false;
  /** @type {(Point & {turns: boolean, start?: number}) | null} */
  #flight = null;

  /**
   * @param {Spot} spot
   * @param {boolean} turns Show it turning over where it lies.
   */
  constructor(spot, turns) {
    this.spot = spot;
    if (!turns) return;
    this.#flight = { x: 0, y: 0, turns };
    this.turned = EDGE_ON;
  }

  get isMoving() {
    return this.#flight !== null;
  }

  get hasStarted() {
    return this.#flight?.start !== undefined;
  }

  /** @returns {Point} */
  get seenAt() {
    return { x: this.spot.x + this.offset.x, y: this.spot.y + this.offset.y };
  }

  /**
   * The card is at its new spot at once, so input never waits. Only its picture travels.
   * @param {Spot} spot
   * @param {boolean} animate
   */
  settle(spot, animate) {
    const [old, from] = [this.spot, this.seenAt];
    this.spot = spot;
    if (animate && !this.isCarried && old.x === spot.x && old.y === spot.y) return;
    const aloft = this.isAloft || this.isCarried || old.stack !== spot.stack;
    this.#land();
    if (!animate) return;
    this.isAloft = aloft;
    // Cards that only close up or spread out start a frame later, so the first has less to paint.
    const share = aloft ? FIRST_FRAME : 1;
    this.offset = { x: (from.x - spot.x) * share, y: (from.y - spot.y) * share };
    this.#flight = { ...this.offset, turns: false };
  }

  /** @param {Point} offset */
  carry(offset) {
    this.#land();
    this.isCarried = true;
    this.offset = offset;
  }

  /** @param {number} now The time of the frame that is about to be painted. */
  advance(now) {
    const flight = this.#flight;
    if (!flight) return;
    flight.start ??= now;
    const left = (1 - (now - flight.start) / FLIGHT_MS) ** 3;
    if (left <= 0) return this.#land();
    this.offset = { x: flight.x * left, y: flight.y * left };
    if (flight.turns) this.turned = 1 - (1 - EDGE_ON) * left;
  }

  #land() {
    this.#flight = null;
    this.offset = { x: 0, y: 0 };
    this.turned = 1;
    this.isAloft = false;
    this.isCarried = false;
  }
}
