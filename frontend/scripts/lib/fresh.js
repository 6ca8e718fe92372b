let latestRequest = 0;

/** @param {string} address */
export async function fetchPage(address) {
  const text = await fetch(address)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  return text === null ? null : new DOMParser().parseFromString(text, "text/html");
}

/** Fetches this page again and updates each element that is marked `data-fresh`. */
export async function refreshParts() {
  const request = ++latestRequest;
  const copy = await fetchPage(location.href);
  if (!copy || request !== latestRequest) return;
  for (const part of document.querySelectorAll("[data-fresh]")) {
    const fresh = copy.querySelector(`[data-fresh="${part.getAttribute("data-fresh")}"]`);
    if (!fresh) return location.reload();
    if (fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
}
