/** Whether the site responds. A device that is offline can still reach a server on localhost. */
export function canReachSite() {
  const signal = AbortSignal.timeout(10_000);
  return fetch("/static/manifest.json", { cache: "no-store", signal }).then(
    ({ ok }) => ok,
    () => false,
  );
}
