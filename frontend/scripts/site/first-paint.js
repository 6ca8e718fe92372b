// Applies the stored settings before the first paint, so that the wrong theme never flashes.
{
  const apply = () => {
    try {
      for (const [key, value] of Object.entries(localStorage)) {
        const name = /^setting:([a-z]+)$/.exec(key)?.[1];
        if (name) document.documentElement.dataset[name] = value;
      }
    } catch {
      // A browser that refuses storage gets the defaults.
    }
  };
  apply();
  // Another tab may change a setting, also while this page waits in the back-forward cache.
  addEventListener("storage", apply);
  addEventListener("pageshow", apply);
}
