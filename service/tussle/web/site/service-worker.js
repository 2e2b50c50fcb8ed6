/**
 * Keeps one whole version of the static site, and answers from it, so the page opens offline and never mixes versions.
 * The build puts `BUILD` above this script. A change to any file thus changes the script, and browsers install it anew.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { version, digests } = /** @type {{version: string, digests: Record<string, string>}} */ (
  /** @type {any} */ (self).BUILD
);
const { scope } = worker.registration;
// Other sites on this host share its caches.
const PREFIX = `tussle ${scope} `;
const CACHE = PREFIX + version;
const PAGE = "index.html";

worker.addEventListener("install", (event) => event.waitUntil(storeMissingFiles()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("activate", (event) =>
  event.waitUntil(deleteOtherVersions().then(() => worker.clients.claim())),
);
worker.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const name = url.slice(scope.length).replace(/[?#].*/, "") || PAGE;
  if (method !== "GET" || !url.startsWith(scope) || !Object.hasOwn(digests, name)) return;
  const stored = caches.match(scope + name, { cacheName: CACHE }).catch(() => undefined);
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
  if (name === PAGE) event.waitUntil(storeMissingFiles().catch(() => {})); // In case the cache has been cleared.
});

async function storeMissingFiles() {
  const cache = await caches.open(CACHE);
  const stored = new Set((await cache.keys()).map(({ url }) => url));
  const store = async (/** @type {string} */ name) => cache.put(scope + name, await download(name));
  // The page has no digest, so it is stored only once the other files have shown that the host has this version.
  const missing = Object.keys(digests).filter((name) => !stored.has(scope + name));
  await Promise.all(missing.filter((name) => name !== PAGE).map(store));
  if (missing.includes(PAGE)) await store(PAGE);
}

/**
 * The digest refuses a file of another version, as while the site is being uploaded. Hosts often add to a page's HTML.
 * @param {string} name
 */
async function download(name) {
  const integrity = name === PAGE ? "" : digests[name];
  const get = (/** @type {RequestCache} */ cache) => fetch(scope + name, { cache, integrity });
  const response = await (integrity ? get("no-cache").catch(() => get("reload")) : get("reload"));
  if (!response.ok) throw new Error(`The host answered ${response.status} for ${name}.`);
  // It is copied because some hosts redirect index.html, and a browser will not open a stored redirect.
  return new Response(await response.blob(), {
    headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
  });
}

async function deleteOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}
