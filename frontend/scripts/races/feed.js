/** A race's client-side state and the server's clock. This module does no rendering. */

import { call, post } from "../net/api.js";
import { pageAgeMs } from "../net/clock.js";
import { Socket } from "../net/socket.js";

/** @import { ViewedRace } from "#api" */
/** @import { Answer } from "../net/api.js" */
/** @import { Connection } from "../net/socket.js" */

/** @typedef {import("#api").RacerState} Racer */
/** @typedef {Omit<ViewedRace, "game" | "me" | "now">} Race */

const PHASES = ["lobby", "countdown", "running", "finished"];

export class RaceFeed {
  /** @type {Race} */
  race;
  /** @type {Connection} */
  connection = "connecting";

  /** @type {(() => void)[]} */
  #followers = [];
  /** @type {number | undefined} The viewer's seat, which socket messages don't include. */
  #seat;
  /** The server's time minus `performance.now()`. */
  #offset = Number.NEGATIVE_INFINITY;
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();
  /** @type {Socket<Race & {type: string}> | null} In a lobby, it makes the racer present. */
  #socket = null;

  /** @param {ViewedRace} viewed */
  constructor(viewed) {
    this.race = viewed;
    this.#learn(viewed, performance.now() - pageAgeMs());
    this.#connect();
    // A page in the back-forward cache may keep its socket.
    addEventListener("pagehide", () => this.#hangUp());
    addEventListener("pageshow", () => this.#connect());
    document.addEventListener("visibilitychange", () => {
      if (this.#isUnattended) this.#hangUp();
      else if (!document.hidden) this.#connect();
    });
  }

  /** A hidden tab leaves only an open lobby, which can start in seconds. Hosts hide tabs to share. */
  get #isUnattended() {
    return document.hidden && this.race.open && this.race.phase === "lobby";
  }

  #hangUp() {
    this.#socket?.close();
    this.#socket = null;
    this.connection = "offline";
  }

  #connect() {
    if (this.#socket || this.#isUnattended) return;
    const listener = {
      onMessage: (/** @type {Race & {type: string}} */ message) => {
        if (message.type === "race") this.#take(message);
      },
      onConnection: (/** @type {Connection} */ connection) => {
        // Some devices stop `performance.now()` while they sleep, so read the clock again.
        if (connection === "live" && this.connection === "offline") this.refresh();
        this.connection = connection;
        this.#tell();
      },
    };
    this.#socket = new Socket(`/ws/races/${this.race.id}`, listener, { pings: false });
  }

  /** The viewer's own row, if they are in the race. */
  get me() {
    return this.race.racers.find(({ seat }) => seat === this.#seat);
  }

  /**
   * Milliseconds until a moment, by the server's clock. May be too high, but never too low.
   * @param {"starts_at" | "ends_at"} moment
   */
  until(moment) {
    return Date.parse(this.race[moment] ?? "") - (performance.now() + this.#offset);
  }

  /** @param {() => void} follow Called now, and on every change. */
  onChange(follow) {
    this.#followers.push(follow);
    follow();
  }

  refresh() {
    return this.#inTurn(() => call(`races/${this.race.id}`));
  }

  /** Connects anew afterwards, because joining may have made the visitor a player. */
  async join() {
    const answer = await this.#inTurn(() => post(`races/${this.race.id}/join?socket=true`));
    if (answer.ok) {
      this.#hangUp();
      this.connection = "connecting";
      this.#connect();
    }
    return answer;
  }

  /**
   * @param {"leave" | "start" | "tables"} action
   * @param {object} [body]
   */
  act(action, body) {
    return this.#inTurn(() => post(`races/${this.race.id}/${action}`, body));
  }

  /**
   * Sends one request at a time, so that the answers come in order.
   * @param {() => Answer<ViewedRace>} ask
   */
  #inTurn(ask) {
    const answered = this.#lastCall.then(ask).then((answer) => {
      if (!answer.ok) return answer;
      this.#learn(answer.body);
      // A response may be older than the last socket message.
      const isAhead = PHASES.indexOf(answer.body.phase) > PHASES.indexOf(this.race.phase);
      this.#take(isAhead || this.connection !== "live" ? answer.body : this.race);
      return answer;
    });
    this.#lastCall = answered;
    return answered;
  }

  /**
   * @param {ViewedRace} viewed
   * @param {number} heardAt When it arrived, by `performance.now()`.
   */
  #learn({ racers, me, now }, heardAt = performance.now()) {
    this.#seat = racers[me ?? -1]?.seat;
    // Readings always arrive late, so the one that gives the latest time is the most accurate.
    this.#offset = Math.max(this.#offset, Date.parse(now) - heardAt);
  }

  /** @param {Race} race */
  #take(race) {
    if (PHASES.indexOf(race.phase) < PHASES.indexOf(this.race.phase)) return;
    const hasStarted = this.race.phase === "lobby" && race.phase !== "lobby";
    this.race = race;
    // The viewer may have joined in another window.
    if (hasStarted && !this.me) this.refresh();
    this.#tell();
  }

  #tell() {
    for (const follow of this.#followers) follow();
  }
}

/** Follows the race that the template wrote into the page. */
export function feedOfPage() {
  return new RaceFeed(JSON.parse(document.getElementById("race")?.textContent ?? ""));
}
