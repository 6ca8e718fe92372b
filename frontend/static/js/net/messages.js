/**
 * Types of what pages read from sockets; config/socket_messages.py has every field. Those of the
 * HTTP API are generated from its schema, as "#api".
 */

/** @import * as Api from "#api" */
/** @import { Position, RuleSet, Status } from "../rules/types.js" */

/** @typedef {{move: string, turned: string[]}} LogEntry */

/**
 * @typedef {object} StateMessage
 * @property {"state"} type
 * @property {RuleSet} rule_set
 * @property {Status} status
 * @property {number} elapsed_ms
 * @property {boolean} paused
 * @property {boolean} gentle
 * @property {boolean} [program]
 * @property {string | null} [void]
 * @property {number | null} time_ms
 * @property {"player" | "watcher"} role
 * @property {string} kind
 * @property {boolean} ranked
 * @property {number} head_start
 * @property {string} player
 * @property {string | null} date
 * @property {string | null} expires_at
 * @property {Position} opening
 * @property {LogEntry[]} log
 * @property {number} [delay_ms] How late a watcher sees the game.
 */

/** @typedef {LogEntry & {type: "moved", seq: number, status: Status, elapsed_ms: number}} MovedMessage */
/** @typedef {{type: "error", seq?: number | null, code: string, message: string}} ErrorMessage */
/** @typedef {{type: "pong", elapsed_ms: number, paused?: undefined} | {type: "clock", elapsed_ms: number, paused: boolean}} ClockMessage */
/** @typedef {{type: "waiting", ms: number} | {type: "watchers", count: number}} WatchingMessage */
/** @typedef {StateMessage | MovedMessage | ErrorMessage | ClockMessage | WatchingMessage} GameMessage */

// The schema says only "object" of a rule set, and "string" of a status.
/** @typedef {Api.Replay & {rule_set: RuleSet, status: Status}} Replay */
/** @typedef {Api.Recording & {status: Status}} Ghost */

/** @typedef {Pick<Api.ViewedBoard, "entries" | "total">} Board */
/** @typedef {Api.Hint["verdict"]} Verdict */

export {};
