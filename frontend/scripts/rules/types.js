/**
 * A rule set, as the server sends it.
 * @typedef {object} RuleSet
 * @property {string} name
 * @property {string} title
 * @property {"other-suit" | "same-suit"} builds
 * @property {"other-suit" | "same-suit" | "any-suit"} runs
 * @property {number[]} face_down For each pile, how many of its lowest cards start face down.
 * @property {boolean} collects_itself
 * @property {boolean} take_backs
 * @property {number} [pile_size] Read this through `shapeOf`, which fills in the default.
 * @property {boolean} [has_stock]
 */

/**
 * Every list runs from bottom to top, and a face-down card is "??". Never changed in place.
 * @typedef {object} Position
 * @property {string[][]} piles
 * @property {string[]} reserve The reserve or the stock.
 * @property {string[][]} foundations
 */

/** @typedef {"playing" | "lost" | "won" | "resigned" | "expired"} Status */

/**
 * An entry of the move log. `turned` is missing until the server acknowledges the entry.
 * @typedef {object} Entry
 * @property {string} move
 * @property {string[]} [turned]
 */

/**
 * A game after some entries of its log.
 * @typedef {object} Folded
 * @property {Position} position
 * @property {Status} status
 * @property {number} moves Card moves, collections and deals of the stock, undone ones included.
 * @property {boolean} canUndo
 * @property {string | null} lastMove The last move not undone.
 * @property {string | null} redo The move that redo would send.
 * @property {Position} opening
 * @property {Folded | null} before The state that undo returns to.
 * @property {string[]} undone Moves to redo, the next one last.
 * @property {Record<string, string>} seen Cards once turned, by the place where they lay face down.
 */

export {};
