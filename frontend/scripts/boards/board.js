/** Keeps a server-rendered leaderboard (templates/boards/board.html) current. */

import { find, setText } from "../lib/dom.js";
import { count, gapTime, ordinal, timeAmong } from "../lib/format.js";
import { fetchBoard } from "../net/api.js";
import { showConnection } from "../net/connection-status.js";
import { Socket } from "../net/socket.js";
import { showNote } from "./note.js";

/** @import { Entry as BoardEntry } from "#api" */
/** @import { Board } from "../net/messages.js" */
/** @import { Listener } from "../net/socket.js" */

const REFETCH_MS = 5000;
const NEIGHBOURS = 2;

export class LiveBoard {
  #root;
  #onChange;
  #page;
  #ownGame;
  #total;
  /** @type {BoardEntry | null} */
  #own = null;
  /** @type {BoardEntry[] | null} Null until the API has been asked. */
  #around = null;
  /** @type {Board | null} */
  #board = null;
  #refetchDue = false;

  /**
   * @param {HTMLElement} root
   * @param {(total: number, own?: BoardEntry | null) => void} onChange `own` is null if the viewer
   *   has no win on this board, and undefined until that is known.
   */
  constructor(root, onChange) {
    this.#root = root;
    this.#onChange = onChange;
    this.#page = Number(root.dataset.page);
    this.#ownGame = root.dataset.ownGame;
    this.#total = Number(root.dataset.winners);
    /** @type {Listener<Board & {type: string}>} */
    const listener = {
      onMessage: (message) => {
        if (message.type === "leaderboard") this.#onTopPage(message);
      },
      onConnection: (connection) => showConnection(find(root, "[data-connection]"), connection),
    };
    new Socket(root.dataset.socket ?? "", listener, { pings: false });
    document.addEventListener("visibilitychange", () => this.#lookForOwnGame());
  }

  /** @param {Board} top */
  #onTopPage(top) {
    const own = top.entries.find((entry) => entry.game === this.#ownGame);
    const isWhole = top.total === top.entries.length;
    const wasMarked = this.#root.querySelector(".own [data-proven]")?.matches(":not([hidden])");
    // The viewer's win was added, removed or proven, so the note about it is stale.
    if (own?.proven !== wasMarked) this.#refetchSoon();
    this.#own = own ?? (isWhole ? null : this.#own);
    if (own || isWhole) this.#around = neighbours(top.entries, own);
    if (this.#page === 1) this.#draw(top);
    if (this.#page > 1 || (this.#ownGame && !own)) this.#refetchSoon();
    if (top.total !== this.#total) this.#lookForOwnGame();
    this.#total = top.total;
  }

  /** The viewer may have started an attempt in another window since this page was rendered. */
  #lookForOwnGame() {
    const isPlayer = /(^|; )player=/.test(document.cookie);
    if (isPlayer && !this.#ownGame && !document.hidden) this.#refetchSoon();
  }

  /** The socket sends only page 1. Jitter spreads out the requests for anything else. */
  #refetchSoon() {
    if (this.#refetchDue) return;
    this.#refetchDue = true;
    setTimeout(
      async () => {
        this.#refetchDue = false;
        const board = await fetchBoard(this.#root.dataset.api ?? "", this.#page);
        if (!board) return;
        // The socket may have delivered the viewer's win while this request was in flight.
        this.#own = this.#board?.entries.find(({ game }) => game === this.#ownGame) ?? null;
        if (this.#page > 1 || !this.#own) this.#own = board.me;
        this.#around = board.around;
        showNote(board);
        // Poll, because unranking a held win changes no board and so sends no socket message.
        if (board.held) this.#refetchSoon();
        this.#ownGame ||= board.me?.game;
        this.#draw(this.#page === 1 ? (this.#board ?? board) : board);
      },
      REFETCH_MS * (1 + Math.random()),
    );
  }

  /** @param {Board} board */
  #draw(board) {
    this.#board = board;
    const root = this.#root;
    const entries = board.entries.slice(0, Number(root.dataset.limit));
    this.#fill(find(root, "[data-rows]"), entries);
    const apart = find(root, "[data-own-row]");
    if (entries.some((entry) => entry.game === this.#ownGame)) this.#fill(apart, []);
    else if (this.#around) {
      const unlisted = this.#around.filter(({ game }) => !entries.some((it) => it.game === game));
      this.#fill(apart, unlisted);
    }
    if (this.#around) this.#drawPlacing(board.total);
    find(root, "table").hidden = !entries.length;
    find(root, "[data-empty]").hidden = entries.length > 0;
    setText(find(root, "[data-total]"), count(board.total, "winner"));
    this.#onChange(board.total, this.#around ? this.#own : undefined);
  }

  /** @param {number} total */
  #drawPlacing(total) {
    const root = this.#root;
    find(root, "[data-placing]").hidden = !this.#own;
    if (!this.#own) return;
    const { rank, time_ms } = this.#own;
    setText(find(root, "[data-place]"), `${rank} of ${total}`);
    const next = this.#around?.findLast((entry) => entry.rank < rank);
    const gap = next && `${gapTime(time_ms - next.time_ms)} behind ${ordinal(next.rank)}`;
    setText(find(root, "[data-gap]"), gap ?? "");
  }

  /**
   * Rows that stay are left in place, so that focus and a click in progress survive an update.
   * @param {HTMLElement} body
   * @param {BoardEntry[]} entries
   */
  #fill(body, entries) {
    const games = new Set(entries.map((entry) => entry.game));
    const rivals = [...(this.#board?.entries ?? []), ...(this.#around ?? [])];
    const times = rivals.map((entry) => entry.time_ms);
    const rows = new Map();
    for (const row of body.querySelectorAll("tr")) {
      if (games.has(row.dataset.game ?? "")) rows.set(row.dataset.game, row);
      else row.remove();
    }
    for (const [index, entry] of entries.entries()) {
      const row = rows.get(entry.game) ?? this.#newRow(entry);
      const time = timeAmong(entry.time_ms, times);
      for (const [field, text] of Object.entries({ rank: entry.rank, name: entry.name, time })) {
        setText(find(row, `[data-field="${field}"]`), String(text));
      }
      find(row, "[data-rank]").dataset.rank = String(entry.rank);
      const profile = `/players/${encodeURIComponent(entry.name)}`;
      find(row, "[data-profile]").setAttribute("href", profile);
      find(row, "[data-guest]").hidden = !entry.guest;
      find(row, "[data-proven]").hidden = !entry.proven;
      find(row, "[data-replay]").setAttribute("aria-label", `Replay of ${entry.name}`);
      row.classList.toggle("own", entry.game === this.#ownGame);
      if (body.children[index] !== row) body.insertBefore(row, body.children[index] ?? null);
    }
  }

  /** @param {BoardEntry} entry */
  #newRow(entry) {
    const template = /** @type {HTMLTemplateElement} */ (find(this.#root, "template"));
    const row = find(document.importNode(template.content, true), "tr");
    row.dataset.game = entry.game;
    row.classList.add("fresh");
    setText(find(row, '[data-field="moves"]'), String(entry.moves));
    find(row, "[data-replay]").setAttribute("href", `/games/${entry.game}/replay`);
    return row;
  }
}

/**
 * @param {BoardEntry[]} entries
 * @param {BoardEntry | undefined} own
 */
function neighbours(entries, own) {
  if (!own) return [];
  const index = entries.indexOf(own);
  return entries.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
}
