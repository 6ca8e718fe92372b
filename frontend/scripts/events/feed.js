/** An event's client-side state and the server's clock. This module does no rendering. */

import { post } from "../net/api.js";
import { pageAgeMs } from "../net/clock.js";
import { Socket } from "../net/socket.js";

/** @import { ViewedEvent } from "#api" */
/** @import { Connection } from "../net/socket.js" */

/** @typedef {Omit<ViewedEvent, "game" | "seat" | "removed" | "organiser" | "now">} EventState */

export class EventFeed {
  /** @type {EventState} */
  event;
  /** @type {Connection} */
  connection = "connecting";
  /** @type {(() => void)[]} */
  #followers = [];
  #offset;

  constructor() {
    /** @type {ViewedEvent} */
    const viewed = JSON.parse(document.getElementById("event")?.textContent ?? "");
    this.event = viewed;
    this.opening = viewed;
    this.#offset = Date.parse(viewed.now) + pageAgeMs() - Date.now();
    const listener = {
      onMessage: (/** @type {EventState & {type: string}} */ message) => {
        // The socket's first message may be up to a second older than the page.
        const { round, revision } = this.event;
        if (message.type !== "event" || message.round < round || message.revision < revision)
          return;
        this.event = message;
        this.#tell();
      },
      onConnection: (/** @type {Connection} */ connection) => {
        this.connection = connection;
        this.#tell();
      },
    };
    new Socket(`/ws/events/${viewed.id}`, listener, { pings: false });
  }

  /** The viewer's own row, if they are in the event. */
  get me() {
    return this.event.table.find(({ seat }) => seat === this.opening.seat);
  }

  /** Milliseconds until this phase is due to end, or NaN. */
  get leftMs() {
    return Date.parse(this.event.next_at ?? "") - (Date.now() + this.#offset);
  }

  /** @param {() => void} follow Called now, and on every change. */
  onChange(follow) {
    this.#followers.push(follow);
    follow();
  }

  /**
   * @param {string} action
   * @param {object} [body]
   */
  async act(action, body) {
    const answer = await post(`events/${this.event.id}/${action}`, body);
    if (answer.ok) this.event = answer.body;
    this.#tell();
    return answer;
  }

  #tell() {
    for (const follow of this.#followers) follow();
  }
}
