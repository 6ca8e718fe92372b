/** The Python engine, which the browser's copy of the rules must agree with. */

import { execFileSync } from "node:child_process";

/**
 * Calls a function of engine.py.
 * @param {string} name
 * @param {unknown[]} args
 */
export function engine(name, ...args) {
  const printed = execFileSync(".venv/bin/python", ["-m", "tests.js.engine", name], {
    cwd: new URL("../..", import.meta.url),
    input: JSON.stringify(args),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return JSON.parse(printed);
}
