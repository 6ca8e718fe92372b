/**
 * A link to pass on. It has the site's public address, which may not be the one in the address bar.
 * @param {{pathname: string, search: string, hash: string}} place
 */
export const sharedLink = ({ pathname, search, hash }) =>
  (document.documentElement.dataset.origin ?? location.origin) + pathname + search + hash;
