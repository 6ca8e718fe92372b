// One card on the screen: its spot, its marks and the state of its animation.

/** @import { Spot } from "./layout.js" */
/** @typedef {{x: number, y: number}} Point */

const FLIGHT_MS = 150;
/** The fraction of the distance that a card has left to travel in the first frame of its move. */
const FIRST_FRAME = 0.65;
/** The fraction of a card's width that shows as it starts to turn over. */
const EDGE_ON = 0.15;

export class Sprite {
  /** @type {string[]} Mark names from art/card.js, also used as the element's classes. */
  marks = [];
  /** The card's offset from its spot while it is in flight or being dragged. */
  offset = { x: 0, y: 0 };
  /** The fraction of the card's width that is drawn. Below 1 while the card turns over. */
  turned = 1;
  /** Whether the card is flying from another stack or the hand, and so is drawn on top. */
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
    // Cards that only shift within a pile start a frame later, so the first frame paints less.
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
