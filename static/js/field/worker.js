// The service worker. /worker.js defines KIT and imports this. It only reads the shelf of pages,
// and never sees a tap: the outbox has to work without it, over plain HTTP.
const FILES = `files ${KIT.version}`;
const SHELF = "pages";
const PATIENCE_MS = 4_000;

const unversioned = (path) => path.replace(/^\/static\/v-\w+\//, "");
const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

addEventListener("install", (event) => {
  const stocked = caches.open(FILES).then((files) => files.addAll([...KIT.files, KIT.offline]));
  event.waitUntil(stocked.then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const sweep = async () => {
    const old = (await caches.keys()).filter((name) => name !== FILES && name !== SHELF);
    await Promise.all(old.map((name) => caches.delete(name)));
    await clients.claim();
  };
  event.waitUntil(sweep());
});

/** A page cached before an upgrade asks for the old version's files, and gets the current ones. */
async function file(request, path) {
  return (await caches.match(path, { cacheName: FILES, ignoreVary: true })) ?? fetch(request);
}

/** The bar's "My card" and "Check-in" are redirects, which the shelf has to follow by itself. */
async function shortcut(request) {
  const ending = KIT.shortcuts[new URL(request.url).pathname];
  if (!ending) return null;
  const kept = (await (await caches.open(SHELF)).keys()).filter(({ url }) => url.endsWith(ending));
  return kept.length === 1 ? Response.redirect(kept[0].url) : null;
}

async function page(request) {
  const live = fetch(request);
  const kept = (await caches.match(request.url, { cacheName: SHELF })) ?? (await shortcut(request));
  const offline = () => caches.match(KIT.offline, { cacheName: FILES, ignoreVary: true });
  if (kept) {
    const sound = live.then((response) => (response.status < 500 ? response : kept), () => kept);
    return Promise.race([sound, after(PATIENCE_MS, kept)]);
  }
  // The app opens at the home page, so a weak signal must not leave it blank. Others may be slow.
  const impatient = new URL(request.url).pathname === "/" ? [after(2 * PATIENCE_MS)] : [];
  const response = await Promise.race([live.catch(() => null), ...impatient]);
  return response ?? (await offline()) ?? live;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method !== "GET") {
    // The admin's pages sign out without the kit's scripts.
    if (pathname === KIT.signOut) event.waitUntil(caches.delete(SHELF));
  } else if (request.mode === "navigate") {
    event.respondWith(page(request));
  } else {
    const path = KIT.files.find((kept) => unversioned(kept) === unversioned(pathname));
    // A page newer than this worker must get its own version, if there is any signal.
    if (path === pathname) event.respondWith(file(request, path));
    else if (path) event.respondWith(fetch(request).catch(() => file(request, path)));
  }
});
