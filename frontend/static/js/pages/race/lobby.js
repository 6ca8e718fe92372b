/** Before the start: who is there, joining and starting, and saying that one is still there. */

import { find, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { post } from "../../net/api.js";

/** @import { RaceFeed, Racer } from "../../race/feed.js" */

const PAIRING_MS = 5000;
const PRESENCE_MS = 20_000;

/** @param {RaceFeed} feed */
export function runLobby(feed) {
  const lobby = find(document, "[data-lobby]");
  const trouble = find(lobby, "[data-trouble]");
  /** @param {string} name */
  const button = (name) => find(lobby, `[data-do="${name}"]`);
  const ghost = /** @type {HTMLFormElement} */ (find(lobby, "[data-ghost]"));
  let isLeaving = false;
  /** @type {Promise<void>} */
  let beating = Promise.resolve();

  async function beat() {
    if (feed.race.phase !== "lobby" || !feed.me || isLeaving) return;
    // Pairing after a start that this page slept through would open a second race.
    const answer = await feed.act("join");
    if (!answer.ok) return;
    const { id, phase, open, rules, racers } = answer.body;
    if (phase !== "lobby" || !open || racers.length > 1) return;
    const paired = await post("pairing", { rules });
    if (paired.ok && paired.body.id !== id) location.replace(`/races/${paired.body.id}`);
  }

  function keepBeating() {
    beating = beat().then(() => {
      setTimeout(keepBeating, feed.race.open ? PAIRING_MS : PRESENCE_MS);
    });
  }

  /** @param {"join" | "leave" | "start"} action */
  async function act(action) {
    isLeaving = action === "leave";
    if (isLeaving) await beating;
    const answer = await feed.act(action);
    isLeaving &&= answer.ok;
    setText(trouble, answer.ok ? "" : answer.message);
    return answer.ok;
  }

  button("join").addEventListener("click", () => act("join"));
  button("start").addEventListener("click", () => act("start"));
  button("leave").addEventListener("click", async () => {
    if (await act("leave")) location.assign("/races/");
  });
  // Nobody must be paired with someone who has gone off to race a ghost.
  ghost.addEventListener("submit", async (event) => {
    if (!feed.race.open) return;
    event.preventDefault();
    if (await act("leave")) ghost.submit();
  });

  feed.onChange(() => {
    const { me, race } = feed;
    lobby.hidden = race.phase !== "lobby";
    if (lobby.hidden) return;
    const isAlone = race.racers.length < 2;
    const mayStart = Boolean(me && (me.host || !race.racers[0]?.present));
    button("join").hidden = Boolean(me);
    button("leave").hidden = !me;
    button("start").hidden = !mayStart || (isAlone && race.open);
    button("start").toggleAttribute("disabled", isAlone);
    ghost.hidden = !(me && isAlone);
    setText(find(lobby, "[data-next-step]"), nextStep(feed, mayStart));
    setText(find(lobby, "[data-size]"), count(race.racers.length, "racer"));
    find(lobby, "[data-roster]").replaceChildren(...race.racers.map((one) => row(one, me)));
  });
  keepBeating();
}

/**
 * @param {RaceFeed} feed
 * @param {boolean} mayStart
 */
function nextStep({ me, race }, mayStart) {
  const [host, second] = race.racers;
  if (!me) return "Join to race, or stay here to watch. You need no account.";
  if (!second && race.open) return "Looking for someone. The countdown starts when they come.";
  if (!second) return "Send the link to someone. A race takes two.";
  const here = count(race.racers.filter(({ present }) => present).length, "racer");
  if (!mayStart) return `You are in, with ${here} here. ${host?.name} starts the race.`;
  return me.host
    ? `${here} here. Start when you are ready.`
    : "The host is away, so you can start the race.";
}

/**
 * @param {Racer} racer
 * @param {Racer | undefined} me
 */
function row(racer, me) {
  const item = document.createElement("li");
  const name = document.createElement("bdi");
  const marks = document.createElement("span");
  name.textContent = racer.name;
  marks.className = "fine";
  marks.textContent = [racer === me && "you", racer.host && "host", !racer.present && "not here"]
    .filter(Boolean)
    .join(" · ");
  item.classList.toggle("present", racer.present);
  item.append(name, marks);
  return item;
}
