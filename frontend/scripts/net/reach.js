/** Whether the site answers. A device with no network still reaches one that it runs itself. */
export function canReachSite() {
  const signal = AbortSignal.timeout(10_000);
  return fetch("/static/manifest.json", { cache: "no-store", signal }).then(
    ({ ok }) => ok,
    () => false,
  );
}
