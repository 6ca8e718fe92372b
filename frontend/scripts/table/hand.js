// The player's hand: picks cards up and puts them down, for both the pointer and the keyboard.
import { FACE_DOWN, STOCK } from "../rules/cards.js";
import { foundationsOf, reserveOf } from "./layout.js";

/**
 * @typedef {object} HandEvents
 * @property {(move: string) => void} onMove
 * @property {(move: string) => void} onRefuse The move tried, or a card that has no move.
 * @property {() => void} onChange The hand took or let go of a card.
 */

export class Hand {
  /**
   * The card that is held. The cards on top of it move with it.
   * @type {string | null}
   */
  card = null;
  /** @type {string[][]} */
  #stacks = [];
  /** @type {string[]} */
  #legal = [];
  #events;

  /** @param {HandEvents} events */
  constructor(events) {
    this.#events = events;
  }

  get canPlay() {
    return this.#legal.length > 0;
  }

  get canDeal() {
    return this.#legal.includes(STOCK);
  }

  get #reserve() {
    return reserveOf(this.#stacks);
  }

  /** The cards that have somewhere to go. */
  get movable() {
    return [...new Set(this.#legal.map((move) => move.slice(0, 2)))];
  }

  /** The Kings of the finished runs. */
  get collectable() {
    return this.#legal.filter((move) => move.endsWith(">F")).map((move) => move.slice(0, 2));
  }

  /** The cards in hand, bottom first. */
  get group() {
    return this.card ? this.groupOf(this.card) : [];
  }

  /** The stacks that take the cards in hand. */
  get targets() {
    return this.card ? this.#targetsOf(this.card) : [];
  }

  /**
   * Takes a new position. The held cards stay in hand unless the change affected them.
   * @param {string[][]} stacks
   * @param {string[]} legal
   */
  update(stacks, legal) {
    const held = () => `${this.card && this.stackOf(this.card)} ${this.group}`;
    const before = held();
    this.#stacks = stacks;
    this.#legal = legal;
    if (!this.canPlay || held() !== before) this.card = null;
  }

  /** @param {string} card */
  stackOf(card) {
    return this.#stacks.findIndex((cards) => cards.includes(card));
  }

  /**
   * A card and all that lie on it.
   * @param {string} card
   */
  groupOf(card) {
    const cards = this.#stacks[this.stackOf(card)] ?? [];
    return cards.slice(cards.indexOf(card));
  }

  /**
   * Picks a card up, even if it has no legal move. The refusal comes when it is put down.
   * @param {string} card
   */
  pick(card) {
    const stack = this.stackOf(card);
    if (!this.canPlay || card === FACE_DOWN || stack < 0) return;
    if (this.deals(stack) || (stack >= this.#reserve && this.groupOf(card).length > 1)) {
      this.#finish(this.#events.onRefuse, card);
      return;
    }
    this.card = card;
    this.#events.onChange();
  }

  /**
   * After the player inspects a card, picks it up if it has a legal move, but never plays it.
   * @param {string | null} card
   */
  choose(card) {
    if (card && this.#targetsOf(card).length) this.pick(card);
    else this.release();
  }

  /**
   * Put the cards in hand on a stack.
   * @param {number} stack
   */
  place(stack) {
    const { card } = this;
    if (!card || stack < 0 || stack === this.#reserve || stack === this.stackOf(card)) {
      this.release();
      return;
    }
    const move = `${card}>${stack < this.#reserve ? stack + 1 : "F"}`;
    this.#finish(this.#legal.includes(move) ? this.#events.onMove : this.#events.onRefuse, move);
  }

  /** @param {number} stack The tapped stack. Returns whether the tap deals the stock. */
  deals(stack) {
    return stack === this.#reserve && this.canDeal;
  }

  /** Deal the stock, and put back the cards in hand. */
  deal() {
    this.#finish(this.canDeal ? this.#events.onMove : this.#events.onRefuse, STOCK);
  }

  /** Put the cards in hand back. */
  release() {
    if (!this.card) return;
    this.card = null;
    this.#events.onChange();
  }

  /**
   * Handles a tap on a stack or one of its cards. Returns whether a move was played.
   * @param {number} stack
   * @param {string | null} card
   */
  tap(stack, card) {
    if (!this.canPlay) return false;
    const faceUp = card === FACE_DOWN ? null : card;
    if (this.targets.includes(stack)) {
      this.place(stack);
      return true;
    }
    // Nothing goes on the stock, so a tap there was not meant as a destination.
    if (this.deals(stack)) {
      this.deal();
      return true;
    }
    if (this.card && faceUp !== this.card) {
      // This tap may have been meant as a destination, so it never plays the card it fell on.
      if (faceUp && this.#targetsOf(faceUp).length) this.pick(faceUp);
      else this.place(stack);
      return false;
    }
    if (!faceUp) return stack > this.#reserve && this.#collect();
    const only = this.#obviousTarget(faceUp);
    if (only !== null) {
      this.card = faceUp;
      this.place(only);
    } else if (this.card) this.release();
    else if (this.#targetsOf(faceUp).length) this.pick(faceUp);
    else this.#finish(this.#events.onRefuse, faceUp);
    return only !== null;
  }

  /** Tapping an empty foundation collects the only finished run, or picks up one of several. */
  #collect() {
    const kings = this.collectable;
    if (kings.length) this.pick(kings[0]);
    if (kings.length === 1) this.place(this.#reserve + 1);
    return kings.length === 1;
  }

  /** @param {string} card */
  #targetsOf(card) {
    return this.#legal
      .filter((move) => move.startsWith(card))
      .flatMap((move) =>
        move.endsWith("F") ? foundationsOf(this.#stacks) : Number(move.slice(3)) - 1,
      );
  }

  /**
   * The stack that a single tap sends a card to, or null if the player must choose.
   * @param {string} card
   */
  #obviousTarget(card) {
    const targets = this.#targetsOf(card);
    if (!targets.length || this.stackOf(card) > this.#reserve) return null;
    if (targets.includes(this.#reserve + 1)) return this.#reserve + 1;
    // One empty pile is as good as another, unless the stock has yet to be dealt onto it.
    const awaiting = this.canDeal ? this.#stacks[this.#reserve].length : 0;
    const areAlike = targets.every((stack) => stack >= awaiting && !this.#stacks[stack].length);
    return targets.length === 1 || areAlike ? Math.min(...targets) : null;
  }

  /**
   * Tells the page before redrawing, so that dropped cards fly to their new place and not back.
   * @param {(move: string) => void} tell
   * @param {string} move
   */
  #finish(tell, move) {
    this.card = null;
    try {
      tell(move);
    } finally {
      this.#events.onChange();
    }
  }
}
