import { find, setText } from "../lib/dom.js";
import { isFinal, LiveGame } from "../net/live-game.js";
import { Unsent } from "../net/unsent.js";

/**
 * Opens a game with no table, for as long as it takes to send its moves.
 * @param {string} id
 * @param {() => void} onSent
 */
export function send(id, onSent) {
  let trouble = "";
  let isDone = false;
  const live = new LiveGame(id, {
    onNotice: (text) => {
      trouble = text;
    },
    onChange() {
      const { view, connection } = live;
      if (isDone || (connection !== "refused" && (!view || view.unsent))) return;
      isDone = true;
      live.close();
      if (view?.game.role === "player") {
        const sent = view.status === "won" ? "Your win has" : "Your waiting moves have";
        tell(id, trouble || `${sent} reached the server.`);
        onSent();
      } else if (live.isDeleted || (view && isFinal(view.status))) {
        // Otherwise they are kept, for when their player logs in again.
        new Unsent(id).takeOver();
      }
    },
  });
}

/**
 * @param {string} id
 * @param {string} news
 */
function tell(id, news) {
  const banner = document.querySelector("[data-waiting-moves]");
  if (!banner) return;
  setText(find(banner, "span"), news);
  find(banner, "a").setAttribute("href", `/games/${id}`);
  banner.removeAttribute("hidden");
}
