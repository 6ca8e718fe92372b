// The keyboard: a cursor for the arrows, and moves typed as they are written, `7h3`.
import { keyOf } from "../lib/key.js";
import { cardName, FACE_DOWN } from "../rules/cards.js";
import { reserveOf } from "./layout.js";
import { readStack, readTops, sentence, stackName, whereIs } from "./voice.js";

/** @import { Table } from "./table.js" */

const PILE_KEYS = [..."1234567890"];
const TENTH = PILE_KEYS.indexOf("0");
const MODIFIERS = ["Shift", "CapsLock", "AltGraph"];
/** How long a destination of 1 waits for a 0: longer if pile 10 takes the card too. */
const TEN_MS = { unlikely: 400, likely: 1500 };

/**
 * Keys act only while the table has the focus, so that dictation elsewhere plays nothing.
 * With a card in hand a digit is its destination, though a 1 may yet become 10. Otherwise it moves
 * the cursor, which changes nothing, and proves to be a rank if a suit comes next. A digit that
 * names no pile is only a rank.
 */
export class Keys {
  #stack = 0;
  /** The cursor's card. With none, it is on the stack's top card, whichever that is. */
  #card = "";
  #rank = "";
  #asking = false;
  /** @type {{card: string, timer: number} | null} A 1 has been typed as this card's destination. */
  #one = null;
  /** Whether the keyboard was used last. People who point don't want a cursor. */
  #inUse = false;
  #pointed = "";
  #table;
  #say;
  #answer;
  #shortcuts;

  /**
   * @param {Table} table
   * @param {object} options
   * @param {(text: string) => void} options.say Gets what sighted players can see for themselves.
   * @param {(text: string) => void} [options.answer] Gets what everyone needs to be told.
   * @param {Record<string, () => void>} [options.shortcuts] The page's own keys, in lower case.
   */
  constructor(table, { say, answer = say, shortcuts = {} }) {
    this.#table = table;
    this.#say = say;
    this.#answer = answer;
    this.#shortcuts = shortcuts;
    const { element } = table;
    element.tabIndex = 0;
    // Screen readers keep letters and arrows for themselves under any other role.
    element.role = "application";
    element.ariaLabel = "Card table";
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("pointerdown", () => {
      // Focusing lays the page out, even when it changes nothing.
      if (document.activeElement !== element) element.focus({ preventScroll: true });
    });
    for (const type of ["draw", "focus"]) element.addEventListener(type, () => this.#point());
    element.addEventListener("blur", () => this.#rest());
    /** @param {Event} event */
    const notice = ({ type }) => {
      this.#inUse = type === "keydown";
      if (!this.#inUse) this.#rest();
    };
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, notice, true);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return this.#settleOne();
    if (MODIFIERS.includes(event.key)) return;
    if (!this.#table.stacks.length) return;
    const key = keyOf(event);
    // A held H must not be hearts and then a hint, nor a held Enter play move after move.
    const repeats = event.repeat && !/^(arrow.*|tab|u|y)$/.test(key);
    if (repeats || this.#afterOne(key) || this.#type(key) || this.#act(key)) event.preventDefault();
    this.#point();
  }

  /**
   * Settles whether a 1 was pile 1, and answers whether that has used up this key.
   * @param {string} key
   */
  #afterOne(key) {
    if (!this.#one) return false;
    const isHeld = this.#one.card === this.#table.hand.card;
    clearTimeout(this.#one.timer);
    this.#one = null;
    if (!isHeld || key === "escape" || key === "backspace") return false;
    this.#place(key === "0" ? TENTH : 0);
    return ["0", "enter", " "].includes(key);
  }

  #settleOne() {
    this.#afterOne("");
    this.#point();
  }

  /** @param {string} card */
  #awaitZero(card) {
    const wait = this.#targets.includes(TENTH) ? TEN_MS.likely : TEN_MS.unlikely;
    this.#one = { card, timer: setTimeout(() => this.#settleOne(), wait) };
  }

  /**
   * Takes a key as part of a card's name, or as a destination.
   * @param {string} key
   */
  #type(key) {
    const [rank, asking] = [this.#rank, this.#asking];
    this.#rank = "";
    this.#asking = false;
    const pile = PILE_KEYS.slice(0, this.#reserve).indexOf(key);
    if (rank && /^[cdhs]$/.test(key)) {
      const card = `${rank === "1" ? "A" : rank}${key.toUpperCase()}`;
      if (asking) this.#locate(card);
      else this.#pick(card);
    } else if (pile >= 0 && this.#table.hand.card && !asking) {
      if (pile || this.#reserve <= TENTH) this.#place(pile);
      else this.#awaitZero(this.#table.hand.card);
    } else if (/^[\datjqk]$/.test(key)) {
      if (pile >= 0 && !asking) this.#go(pile);
      this.#rank = key === "0" ? "T" : key.toUpperCase();
      this.#asking = asking;
    } else if (key === "w") {
      this.#asking = true;
      this.#say("Where is which card?");
    } else return false;
    return true;
  }

  /** @param {string} key */
  #act(key) {
    const { hand, hasStock } = this.#table;
    const foundation = this.#reserve + 1;
    /** @type {Record<string, () => void>} */
    const actions = {
      arrowleft: () => this.#across(-1),
      arrowright: () => this.#across(1),
      arrowup: () => this.#along(-1),
      arrowdown: () => this.#along(1),
      home: () => this.#along(-Infinity),
      end: () => this.#along(Infinity),
      enter: () => this.#press(),
      " ": () => this.#press(),
      escape: () => this.#putBack(),
      backspace: () => this.#putBack(),
      r: () => this.#go(this.#reserve),
      f: () => (hand.card ? this.#place(foundation) : this.#go(foundation)),
      p: () => this.#say(readStack(this.#table, this.#stack)),
      o: () => this.#say(readTops(this.#table)),
      ...(hasStock && { d: () => hand.deal() }),
      ...this.#shortcuts,
    };
    actions[key]?.();
    return key in actions;
  }

  get #reserve() {
    return reserveOf(this.#table.stacks);
  }

  /** The cards of the cursor's stack that it can rest on. */
  get #reachable() {
    const cards = (this.#table.stacks[this.#stack] ?? []).filter((card) => card !== FACE_DOWN);
    return this.#stack > this.#reserve ? cards.slice(-1) : cards;
  }

  get #under() {
    const cards = this.#reachable;
    return cards.includes(this.#card) ? this.#card : (cards.at(-1) ?? null);
  }

  /** Where the cards in hand can go. Any foundation stands for all four. */
  get #targets() {
    return this.#table.hand.targets.filter((stack) => stack <= this.#reserve + 1);
  }

  /** @param {number} stack */
  #go(stack) {
    this.#stack = stack;
    this.#card = "";
    const [table, top] = [this.#table, this.#under];
    if (table.hand.deals(stack)) this.#say(`${readStack(table, stack)} Enter deals it.`);
    else this.#say(top ? whereIs(table, top) : readStack(table, stack));
  }

  /**
   * With cards in hand, it stops only where they can go.
   * @param {number} step
   */
  #across(step) {
    const targets = this.#targets;
    const { length } = this.#table.stacks;
    let stack = this.#stack;
    do stack = (stack + step + length) % length;
    while (targets.length && !targets.includes(stack));
    this.#go(stack);
  }

  /** @param {number} step */
  #along(step) {
    const cards = this.#reachable;
    if (!cards.length) return this.#go(this.#stack);
    const index = cards.indexOf(this.#under ?? "") + step;
    this.#card = cards[Math.max(0, Math.min(index, cards.length - 1))];
    this.#say(cardName(this.#card));
  }

  /**
   * @param {string} card
   * @returns {boolean} Whether it is face up, and now under the cursor.
   */
  #seek(card) {
    const stack = this.#table.hand.stackOf(card);
    if (stack >= 0) [this.#stack, this.#card] = [stack, card];
    return stack >= 0;
  }

  /** @param {string} card */
  #locate(card) {
    this.#seek(card);
    this.#answer(whereIs(this.#table, card));
  }

  /** @param {string} card */
  #pick(card) {
    const { hand } = this.#table;
    hand.release();
    if (!this.#seek(card) || !hand.canPlay) return this.#locate(card);
    hand.pick(card);
    if (hand.targets.length) return this.#offer();
    if (!hand.card) return;
    // Let go, so that the next digit begins another card. The tap draws the page's refusal.
    hand.release();
    hand.tap(this.#stack, card);
  }

  #offer() {
    const { hand } = this.#table;
    if (!hand.card) return;
    const names = this.#targets.map((stack) =>
      stack < this.#reserve ? stackName(this.#table, stack) : "a foundation",
    );
    this.#say(sentence(`${cardName(hand.card)} in hand, for ${names.join(" or ")}`));
  }

  /** @param {number} stack */
  #place(stack) {
    const { hand } = this.#table;
    const { card } = hand;
    if (card && hand.stackOf(card) === stack) return this.#putBack();
    hand.place(stack);
    if (card) this.#seek(card);
  }

  #press() {
    const { hand } = this.#table;
    if (hand.targets.includes(this.#stack)) return this.#place(this.#stack);
    const card = this.#under;
    const held = card !== null && card === hand.card;
    const played = hand.tap(this.#stack, card);
    if (played && card) this.#seek(card);
    // A second tap lets go, but Enter on a typed card asks for it to be played.
    else if (held) hand.pick(card);
    this.#offer();
  }

  #putBack() {
    const { hand } = this.#table;
    if (hand.card) this.#say(`${cardName(hand.card)} put back.`);
    hand.release();
  }

  #rest() {
    this.#rank = "";
    this.#asking = false;
    this.#point();
  }

  #point() {
    const { element } = this.#table;
    const shows = this.#inUse && document.activeElement === element;
    const rank = `${this.#asking ? "Where is " : ""}${this.#rank.replace("T", "10")}`;
    const typed = this.#one ? "To pile 1" : rank;
    if (typed) element.dataset.typed = typed;
    else delete element.dataset.typed;
    // Pointing may redraw the table, and a redraw leads back here.
    const pointed = shows && this.#table.stacks.length ? `${this.#stack} ${this.#under}` : "";
    if (pointed === this.#pointed) return;
    this.#pointed = pointed;
    if (pointed) this.#table.point(this.#stack, this.#under);
    else this.#table.point(null);
  }
}
