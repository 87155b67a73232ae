// Keeps one release of the site, and answers from it. cli/site/pack.js puts this at the top of the
// site, with what it must know in place of this constant.
const release = { id: "", shell: [""], pieces: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// One host may have several copies of the site.
const cachePrefix = `kiansom ${scope} `;
const cacheName = cachePrefix + release.id;
const names = new Set([...release.shell, ...release.pieces]);

/** The SHA-256 that a file of parts/ is named after, in base 64. @param {string} name */
function digestIn(name) {
  const hex = name.match(/^parts\/(\w+)/)?.[1];
  return hex && btoa(hex.replace(/../g, (byte) => String.fromCharCode(parseInt(byte, 16))));
}

/** @param {string} name */
async function keep(name) {
  const address = scope + name;
  const cache = await caches.open(cacheName);
  const held = await cache.match(address);
  if (held) return held;
  const digest = digestIn(name);
  const response =
    (digest && (await caches.match(address))) ||
    (await fetch(address, digest ? { integrity: `sha256-${digest}` } : { cache: "no-cache" }));
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  // A host may redirect index.html to its folder, and a tab may not be given a redirected answer.
  const plain = new Response(response.body, response);
  await cache.put(address, plain.clone()).catch(() => {}); // with a full disk, it works online
  return plain;
}

/** @type {Map<string, Promise<unknown>>} */
const coming = new Map();

/** From the cache, which gets it first if need be: once, however many ask. @param {string} name */
function kept(name) {
  const response = Promise.resolve(coming.get(name)).then(() => keep(name));
  coming.set(
    name,
    response.then(
      () => {},
      () => {},
    ),
  );
  return response;
}

async function install() {
  await Promise.all(release.shell.map(kept));
  // The first release is filled by its page. A later one must be whole before it takes over.
  if (worker.registration.active) for (const piece of release.pieces) await kept(piece);
  if ((await (await caches.open(cacheName)).keys()).length < release.shell.length) {
    throw new Error("there is no room for the site");
  }
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "claim" ? worker.clients.claim() : worker.skipWaiting()),
);
worker.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const name = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (method !== "GET" || !url.startsWith(scope) || !names.has(name)) return;
  event.respondWith(kept(name));
});
