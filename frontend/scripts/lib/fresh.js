let latestRequest = 0;

/** Fetches this page again and updates each element that is marked `data-fresh`. */
export async function refreshParts() {
  const request = ++latestRequest;
  const text = await fetch(location.href)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (text === null || request !== latestRequest) return;
  const copy = new DOMParser().parseFromString(text, "text/html");
  for (const part of document.querySelectorAll("[data-fresh]")) {
    const fresh = copy.querySelector(`[data-fresh="${part.getAttribute("data-fresh")}"]`);
    if (!fresh) return location.reload();
    if (fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
}
