/** Puts the stories of leaderboards/showcase/ into words. */

import { clockTime, gapTime } from "../lib/format.js";

/**
 * A story has only the facts that its sentence needs.
 * @typedef {object} Show
 * @property {string} key The game's id, unless the solver plays.
 * @property {keyof typeof STORIES} story
 * @property {string} name
 * @property {string} rival
 * @property {string} date
 * @property {string} race
 * @property {string} rules
 * @property {number} time_ms
 * @property {number} gap_ms
 * @property {number} undos
 * @property {number} dailies
 */

/** @typedef {Record<"name" | "rival" | "day" | "time" | "gap" | "rules" | "undos" | "dailies", string>} Words */

const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });

/** @satisfies {Record<string, (words: Words) => string>} */
const STORIES = {
  live: ({ name }) => `Live: ${name} is playing the daily.`,
  live_race: ({ name }) => `Live: ${name} is in a race.`,
  record: ({ name, time, dailies }) =>
    `A new record: ${name} won in ${time}, the best time in ${dailies} dailies.`,
  fastest: ({ name, day, time }) => `The fastest on ${day}: ${name} won in ${time}.`,
  comeback: ({ name, undos, time }) =>
    `A comeback: ${name} went back ${undos} times and still won in ${time}.`,
  close_race: ({ name, rival, gap }) => `A close race: ${name} beat ${rival} by ${gap}.`,
  sprint: ({ name, rules, time }) => `High on the ${rules} ladder: ${name} sprinted in ${time}.`,
  solver: ({ day }) => `The solver wins the daily of ${day}.`,
  sample: () => "The solver wins a practice deal.",
};

/** @param {string} name Isolated, so that a right-to-left name can't reorder its sentence. */
const isolated = (name) => `\u2068${name}\u2069`;

/** @param {Show} show */
function addressOf({ story, key, race, date }) {
  if (story === "sample") return "";
  if (story === "solver") return `/leaderboards/daily/${date}`;
  if (story === "live_race") return `/races/${race}`;
  return story === "live" ? `/games/${key}` : `/games/${key}/replay`;
}

/**
 * Makes a link say a show's story, and lead to its own page.
 * @param {HTMLElement} link
 * @param {Show} show
 */
export function tell(link, show) {
  link.textContent = STORIES[show.story]({
    name: isolated(show.name),
    rival: isolated(show.rival),
    day: show.date && DAY.format(new Date(show.date)),
    time: clockTime(show.time_ms),
    gap: gapTime(show.gap_ms),
    rules: show.rules,
    undos: String(show.undos),
    dailies: String(show.dailies),
  });
  link.toggleAttribute("data-live", show.story.startsWith("live"));
  const address = addressOf(show);
  if (address) link.setAttribute("href", address);
  else link.removeAttribute("href");
}
