/** What the server sends, as docs/developers/api.md describes it. Types only. */

/** @import { Position, RuleSet, Status } from "../rules/types.js" */

/** @typedef {{move: string, turned: string[]}} LogEntry */

/**
 * @typedef {object} StateMessage
 * @property {"state"} type
 * @property {RuleSet} rule_set
 * @property {Status} status
 * @property {number} elapsed_ms
 * @property {number | null} time_ms
 * @property {"player" | "watcher"} role
 * @property {boolean} ranked
 * @property {number} head_start
 * @property {string} player
 * @property {string | null} date
 * @property {Position} opening
 * @property {LogEntry[]} log
 * @property {number} [delay_ms] How late a watcher sees the game.
 */

/** @typedef {LogEntry & {type: "moved", seq: number, status: Status, elapsed_ms: number}} MovedMessage */
/** @typedef {{type: "error", seq?: number | null, code: string, message: string}} ErrorMessage */
/** @typedef {{type: "pong", elapsed_ms: number}} PongMessage */
/** @typedef {{type: "waiting", ms: number} | {type: "watchers", count: number}} WatchingMessage */
/** @typedef {StateMessage | MovedMessage | ErrorMessage | PongMessage | WatchingMessage} GameMessage */

/** @typedef {{rank: number, name: string, time_ms: number, moves: number, game: string, guest: boolean}} BoardEntry */
/** @typedef {{entries: BoardEntry[], total: number}} Board */
/** @typedef {Board & {me: BoardEntry | null, around: BoardEntry[], held: boolean}} ViewedBoard */
/** @typedef {{width_ms: number, counts: number[]}} Spread */
/** @typedef {{guest: boolean, rank: number | null, winners: number | null, held: boolean, text: string, url: string}} Result */

/**
 * @typedef {object} Replay
 * @property {Status} status
 * @property {RuleSet} rule_set
 * @property {Position} opening
 * @property {(LogEntry & {elapsed_ms: number})[]} moves
 */

/**
 * @typedef {object} Ghost
 * @property {string} name
 * @property {Status} status
 * @property {number | null} time_ms
 * @property {Replay["moves"]} moves
 */

/** @typedef {{kind: string, title: string, name: string, game: string, time_ms: number | null}} GhostOffer */
/** @typedef {{name: string, progress: number, game: string}} LiveAttempt */
/** @typedef {{id: string, title: string, racers: number, names: string[], left_ms: number}} LiveRace */
/** @typedef {{attempts: LiveAttempt[], locked: boolean, races: LiveRace[]}} LiveNow */

/** @typedef {"winnable" | "unwinnable" | "unknown"} Verdict */
/** @typedef {{seq: number, verdict: Verdict, move: string | null, undos: number | null, message: string}} Hint */

/**
 * @typedef {object} Review
 * @property {Verdict[]} verdicts For the deal, and then after each entry of the log.
 * @property {number | null} losing_move
 * @property {boolean} decided
 * @property {string | null} better_move
 * @property {string | null} reason
 * @property {{kind: "mistake" | "risk" | "bad_luck" | "unclear", message: string} | null} luck
 * @property {string} summary
 * @property {boolean} withheld
 * @property {{seq: number, ms: number}[]} thinks
 * @property {number} moves
 * @property {number | null} par
 */

export {};
