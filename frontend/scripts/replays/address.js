/** Follows a link to a position: `#12` is the table after 12 entries of the log. */

/** The position that the address names, if it names one. */
export function namedPosition() {
  return /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
}

/** @param {() => void} follow Called now, and for each press on a link within the page. */
export function followAddress(follow) {
  addEventListener("hashchange", follow);
  // A link to the fragment that the address still holds fires no `hashchange`.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.getAttribute("href") === location.hash)
      follow();
  });
  follow();
}
