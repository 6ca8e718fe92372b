import { Tile } from "./tile.js";

/** @import { Watched } from "./tile.js" */

/**
 * A grid of live games. Only the visible games have a socket open. The page must link table.css,
 * cards.css and watch.css.
 */
export class TableGrid {
  #element;
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  #sight = new IntersectionObserver((entries) => this.#follow(entries), { rootMargin: "150px" });

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.classList.add("table-grid");
  }

  /**
   * Tables keep their places, and the enlarged one stays even when it is no longer listed.
   * @param {Watched[]} players
   */
  show(players) {
    const listed = new Set(players.map(({ game }) => game));
    for (const [game, tile] of this.#tiles) {
      if (listed.has(game) || tile.isEnlarged) continue;
      this.#sight.unobserve(tile.element);
      tile.follow(false);
      tile.element.remove();
      this.#tiles.delete(game);
    }
    for (const player of players) {
      if (player.game) (this.#tiles.get(player.game) ?? this.#add(player.game)).describe(player);
    }
  }

  /** @param {string} game */
  #add(game) {
    const tile = new Tile(game, () => this.#toggle(tile));
    this.#tiles.set(game, tile);
    this.#element.append(tile.element);
    this.#sight.observe(tile.element);
    return tile;
  }

  /** @param {Tile} chosen */
  #toggle(chosen) {
    for (const tile of this.#tiles.values()) tile.enlarge(tile === chosen && !tile.isEnlarged);
    chosen.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #follow(entries) {
    for (const { target, isIntersecting } of entries) {
      this.#tiles.get(target.getAttribute("data-tile") ?? "")?.follow(isIntersecting);
    }
  }
}
