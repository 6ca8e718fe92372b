/** The seeds of winnable deals that this browser has cached for offline play. */

import { read, write } from "../lib/stored.js";
import { call } from "../net/api.js";
import { DECK } from "../rules/cards.js";

/** @typedef {{seeds: Record<string, string[]>, played: string[], askedAt: number, release?: string}} Store */

const KEY = "offline-deals";
/** Refill below this many seeds, so that at least twenty remain after an evening's play. */
const ENOUGH = 40;
const MOST = 100;
const REMEMBERED = 300;
const REST_MS = 3_600_000;
/** Even a full cache is refreshed weekly: during an upgrade, the old release may have answered. */
const LONG_REST_MS = 7 * 24 * REST_MS;

/** @returns {Store} */
const stored = () => ({ seeds: {}, played: [], askedAt: 0, ...read(KEY) });

/** @param {string} rules */
export const dealsLeft = (rules) => stored().seeds[rules]?.length ?? 0;

/** @param {string} release A new release forces a request, because it may add a rule set. */
export async function topUp(release) {
  const { seeds, askedAt, release: askedOf } = stored();
  const lists = Object.values(seeds);
  const isShort = !lists.length || lists.some((list) => list.length < ENOUGH);
  const isResting = Math.abs(Date.now() - askedAt) < (isShort ? REST_MS : LONG_REST_MS);
  if (isResting && askedOf === release) return;
  const answer = await call("offline/deals");
  if (!answer.ok) return;
  const store = { ...stored(), askedAt: Date.now(), release };
  for (const [rules, offered] of Object.entries(answer.body.seeds)) {
    const all = [...new Set([...(store.seeds[rules] ?? []), ...offered])];
    store.seeds[rules] = all.filter((seed) => !store.played.includes(seed)).slice(0, MOST);
  }
  write(KEY, store);
}

/**
 * @param {string} rules
 * @returns {string | undefined} A seed that has not been played on this device, if any is left.
 */
export function takeSeed(rules) {
  const store = stored();
  const seeds = store.seeds[rules] ?? [];
  const [seed] = seeds.splice(Math.floor(Math.random() * seeds.length), 1);
  if (seed) write(KEY, { ...store, played: [...store.played, seed].slice(-REMEMBERED) });
  return seed;
}

/** @param {Uint8Array} bytes */
export const hex = (bytes) => [...bytes].map((n) => n.toString(16).padStart(2, "0")).join("");

/**
 * The 52 cards that a seed gives, as `deal_of` in games/engine/deals.py does.
 * @param {string} seed
 */
export async function dealOf(seed) {
  const hashed = DECK.map(async (card) => {
    const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${seed}:${card}`));
    return hex(new Uint8Array(hash)) + card;
  });
  return (await Promise.all(hashed)).sort().map((text) => text.slice(-2));
}
