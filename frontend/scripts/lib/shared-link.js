/**
 * A link for sharing. Uses the site's public origin, which may differ from the address bar's.
 * @param {{pathname: string, search: string, hash: string}} place
 */
export const sharedLink = ({ pathname, search, hash }) =>
  (document.documentElement.dataset.origin ?? location.origin) + pathname + search + hash;
