import { offerShare } from "../lib/share.js";
import { fetchResult } from "../net/api.js";

/** Fetches the result and enables the share button, if the page has one. */
export async function offerOwnResult() {
  const game = document.querySelector("[data-share]")?.getAttribute("data-share");
  const result = game && (await fetchResult(game));
  if (result) offerShare(document, result);
}
