import { find, setText } from "../lib/dom.js";
import { post } from "../net/api.js";

/**
 * The button that asks for a rematch, or accepts one (templates/races/rematch.html).
 * @param {import("./feed.js").RaceFeed} feed
 */
export function offerRematch(feed) {
  const offer = find(document, "[data-rematch]");
  const button = find(offer, "button");
  const news = find(offer, "[role=status]");
  let trouble = "";

  function draw() {
    const { phase, rematch } = feed.race;
    offer.hidden = phase !== "finished" || !(feed.me || rematch);
    const accept = feed.me ? "Join the rematch" : "Go to the rematch";
    setText(button, rematch ? accept : "Rematch");
    setText(news, trouble || (rematch ? "A rematch has been called." : ""));
  }

  button.addEventListener("click", async () => {
    const { id, rematch } = feed.race;
    // A racer already has a place there, and its lobby says that they have come.
    if (rematch) return location.assign(`/races/${rematch}`);
    const answer = await post(`races/${id}/rematch`);
    if (answer.ok) return location.assign(`/races/${answer.body.id}`);
    trouble = answer.message;
    draw();
  });
  feed.onChange(draw);
}
