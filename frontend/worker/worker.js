// The service worker. It answers only where the server can't, and keeps nothing that is anyone's own.
// frontend/offline_copy.py serves it, and fills in COPY.

/** @type {{name: string, files: string[], pages: Record<string, string>, policy: string}} */
const COPY = JSON.parse("{}");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `release-${COPY.name}`;
const FILES = new Set(COPY.files);
/** With a weak signal, a request may neither fail nor be answered. */
const PATIENCE_MS = 10_000;
const GAME = /^\/games\/\w+$/;
const NEW_GAME = "/play";

worker.addEventListener("install", (event) => {
  // The page has just loaded most of these, so they come from the browser's own cache.
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(COPY.files)));
});

worker.addEventListener("message", () => worker.skipWaiting());

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  // No page here could stand in for the answer to an upload.
  const isUpload = request.headers.get("Content-Type")?.includes("multipart");
  if (origin !== location.origin || isUpload) return;
  if (request.mode === "navigate") event.respondWith(navigate(request, pathname));
  else if (FILES.has(pathname)) event.respondWith(file(request));
});

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name !== CACHE);
  // One of them may be a yet newer release's, which will then clear up itself.
  const { installing, waiting } = worker.registration;
  if (!installing && !waiting) await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function file(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreVary: true }).catch(() => {});
  return kept ?? fetch(request);
}

/**
 * There is no navigation preload: when that fails, Firefox drops the page that is given instead.
 * @param {Request} request
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function navigate(request, path) {
  if (path in COPY.pages) return page(path);
  const form = request.method === "POST" && path === NEW_GAME ? request.clone() : null;
  const asking = fetch(request).catch(() => null);
  const isRead = request.method === "GET";
  // A link to the API is a download.
  const mayBeSlow = !isRead || path.startsWith("/api/");
  const timeUp = new Promise((resolve) => mayBeSlow || setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([asking, timeUp]);
  if (response && !isProxyFailure(response)) return response;
  if (isRead) return page(GAME.test(path) ? "/offline/table" : "/offline");
  return Response.redirect(insteadOf(await form?.formData().catch(() => {})), 303);
}

/** @param {FormData | void} form Of a new game, if that is what was asked for. */
function insteadOf(form) {
  if (!form || form.get("seed")) return "/offline?unanswered";
  return `/offline/table?${new URLSearchParams({ new: String(form.get("rules") ?? "") })}`;
}

/**
 * The site's own error pages say what is wrong, and only they have a policy.
 * @param {Response} response
 */
function isProxyFailure({ status, headers }) {
  return status >= 502 && status <= 504 && !headers.has("Content-Security-Policy");
}

/** @param {string} path */
function page(path) {
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": COPY.policy,
    "Cache-Control": "no-store",
  };
  return new Response(COPY.pages[path], { headers });
}
