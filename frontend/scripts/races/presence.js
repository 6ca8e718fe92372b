/** Tells the server whether a lobby's racer is there, so that nobody races an empty chair. */

import { post } from "../net/api.js";

const PAIRING_MS = 5000;
const PRESENCE_MS = 20_000;
const LOGIN_GONE = ["logged_out", "login_changed"];
/** @type {() => Promise<boolean>} From once.js, which is no module. */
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
    // A host hides the page to send its link. A stranger is paired and racing within seconds.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#come();
      else if (feed.race.open) this.#go();
    });
    // Another window of theirs may have said that they had gone.
    feed.onChange(() => feed.me?.present === false && this.#beat());
    this.#beat();
  }

  /** No heartbeat may follow, or it would join again. */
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
    // Not in its turn, which a page that is going would never see.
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
    // A racer who is there can be started, so one who couldn't play stays away.
    if (!this.#isWaiting || !(await canOpenSocket()) || !this.#isWaiting) return;
    // Pairing after a start that this page slept through would open a second race.
    const answer = await this.#feed.act("join");
    if (!answer.ok) return LOGIN_GONE.includes(answer.code) ? location.reload() : undefined;
    const { id, phase, open, rules, racers } = answer.body;
    const paired =
      phase === "lobby" && open && racers.length < 2 && this.#isWaiting
        ? await post("pairing", { rules })
        : null;
    if (paired?.ok && paired.body.id !== id) location.replace(`/races/${paired.body.id}`);
    // These calls may have overtaken the word that the racer had gone.
    else if (this.#isGone) post(`races/${id}/away`);
  }
}
