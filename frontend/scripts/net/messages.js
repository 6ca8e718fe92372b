/** Narrows the types in "#api", which are generated from the server's own. */

/** @import * as Api from "#api" */
/** @import { RuleSet, Status } from "../rules/types.js" */

/** @typedef {Api.LogEntry} LogEntry */
/** @typedef {"seq" | "rules" | "moves" | "race" | "position" | "program" | "void" | "delay_ms"} ServerOnly A game dealt offline lacks these. */
/** @typedef {Omit<Api.StateMessage, ServerOnly> & Partial<Api.StateMessage> & {rule_set: RuleSet}} StateMessage */
/** @typedef {Api.MovedMessage} MovedMessage */
/** @typedef {Api.FaultMessage | (Api.RefusalMessage & {seq?: undefined})} ErrorMessage */
/** @typedef {Api.ClockMessage | (Api.PongMessage & {paused?: undefined})} ClockMessage */
/** @typedef {Api.WaitingMessage | Api.WatchersMessage} WatchingMessage */
/** @typedef {StateMessage | MovedMessage | ErrorMessage | ClockMessage | WatchingMessage} GameMessage */

// The schema types a rule set only as "object", and a status only as "string".
/** @typedef {Api.Replay & {rule_set: RuleSet, status: Status}} Replay */
/** @typedef {Api.Recording & {status: Status}} Ghost */

/** @typedef {Pick<Api.ViewedBoard, "entries" | "total">} Board */
/** @typedef {Api.Hint["verdict"]} Verdict */

export {};
