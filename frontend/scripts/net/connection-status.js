import { setText } from "../lib/dom.js";

const LABELS = {
  connecting: "Connecting",
  live: "Live",
  offline: "Offline",
  refused: "Closed",
  local: "Local",
};

/**
 * @param {HTMLElement} element
 * @param {import("./socket.js").Connection} connection
 */
export function showConnection(element, connection) {
  element.dataset.connection = connection;
  setText(element, LABELS[connection]);
}
