/** Tells the server whether a racer is in the lobby, so that nobody races an absent player. */

import { post } from "../net/api.js";

const PAIRING_MS = 5000;
const PRESENCE_MS = 20_000;
const LOGIN_GONE = ["logged_out", "login_changed"];
/** @type {() => Promise<boolean>} A global that site/once.js sets. */
const canOpenSocket = Reflect.get(window, "canOpenSocket");

export class Presence {
  #feed;
  #isLeaving = false;
  #isGone = false;
  /** @type {Promise<void> | null} */
  #beating = null;
  #timer = 0;

  /** @param {import("./feed.js").RaceFeed} feed */
  constructor(feed) {
    this.#feed = feed;
    addEventListener("pagehide", () => this.#go());
    addEventListener("pageshow", () => this.#come());
    // A hidden tab leaves only an open race, which can start in seconds. Hosts hide tabs to share.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#come();
      else if (feed.race.open) this.#go();
    });
    // Another of the player's windows may have reported them as away.
    feed.onChange(() => feed.me?.present === false && this.#beat());
    this.#beat();
  }

  /** Stops the heartbeat first, because a later heartbeat would rejoin the race. */
  async leave() {
    this.#isLeaving = true;
    await this.#beating;
    const answer = await this.#feed.act("leave");
    this.#isLeaving = answer.ok;
    return answer;
  }

  get #isWaiting() {
    const { race, me } = this.#feed;
    return race.phase === "lobby" && me !== undefined && !this.#isLeaving && !this.#isGone;
  }

  #go() {
    // Bypass the request queue, because the page may unload before the queue empties.
    if (this.#isWaiting) post(`races/${this.#feed.race.id}/away`);
    this.#isGone = true;
  }

  #come() {
    this.#isGone = document.hidden && this.#feed.race.open;
    this.#beat();
  }

  #beat() {
    if (this.#beating) return;
    clearTimeout(this.#timer);
    this.#beating = this.#call().then(() => {
      this.#beating = null;
      this.#timer = setTimeout(() => this.#beat(), this.#feed.race.open ? PAIRING_MS : PRESENCE_MS);
    });
  }

  async #call() {
    // A present racer can be started at any time, so don't report presence without a socket.
    if (!this.#isWaiting || !(await canOpenSocket()) || !this.#isWaiting) return;
    // If this page slept through the start, pairing again would open a second race.
    const answer = await this.#feed.act("join");
    if (!answer.ok) return LOGIN_GONE.includes(answer.code) ? location.reload() : undefined;
    const { id, phase, open, rules, racers } = answer.body;
    const paired =
      phase === "lobby" && open && racers.length < 2 && this.#isWaiting
        ? await post("pairing", { rules })
        : null;
    if (paired?.ok && paired.body.id !== id) location.replace(`/races/${paired.body.id}`);
    // These requests may have arrived after the "away" request, so send that again.
    else if (this.#isGone) post(`races/${id}/away`);
  }
}
