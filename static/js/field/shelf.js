// The "shelf" is the cache of pages for offline use. Pages fill it, and worker.js serves from it.
import { drawnFor, holder } from "./account.js";
import { ask, plan } from "./server.js";

const SHELF = "pages";
const PASSED_ON = ["content-type", "content-security-policy", "referrer-policy"];
const FRESH_MS = 2 * 60 * 1000;
const UNUSED_MS = 7 * 24 * 60 * 60 * 1000;

const registered = Promise.resolve(navigator.serviceWorker?.register("/worker.js")).then(Boolean, () => false);

/** Resolves to whether this browser can open a page with no signal. Registering may wait for one. */
export const available = navigator.serviceWorker?.controller ? Promise.resolve(true) : registered;

export const clear = async () => window.caches?.delete(SHELF);

export async function list() {
  if (!(await available)) return [];
  const kept = [];
  for (const { url } of await (await caches.open(SHELF)).keys()) {
    const headers = (await caches.match(url, { cacheName: SHELF }))?.headers;
    if (headers) kept.push({ url, ...JSON.parse(decodeURIComponent(headers.get("Kept"))) });
  }
  return kept.sort((a, b) => a.title.localeCompare(b.title));
}

async function drop(url) {
  if (await available) await (await caches.open(SHELF)).delete(url);
}

/** Fetches a page and keeps it. Gives its document, or null if the account cannot have it now. */
export async function keep(url) {
  const { status, headers, text } = await ask(url, { headers: { "Field-Kit": "keep" } });
  if (status === 403 || status === 404) await drop(url);
  if (status >= 500) throw new Error(`The site answered ${status}.`);
  const page = new DOMParser().parseFromString(text, "text/html");
  const owner = drawnFor(page)?.id;
  if (!page.getElementById("field-page") || owner !== drawnFor()?.id) return null;
  if ((await available) && owner === holder()?.id) {
    const about = { title: page.title.replace(/ · [^·]*$/, ""), at: Date.now() };
    const passed = [...headers].filter(([name]) => PASSED_ON.includes(name));
    const copy = new Response(text, { headers: [...passed, ["Kept", encodeURIComponent(JSON.stringify(about))]] });
    await (await caches.open(SHELF)).put(url, copy).catch(() => {}); // A full disk keeps nothing.
  }
  return page;
}

/** Caches the pages that the account will need, and removes those that it has stopped using. */
export async function stock() {
  if (!(await available)) return;
  const { account, pages } = await plan();
  if (account !== holder()?.id) return;
  const wanted = pages.map((path) => new URL(path, location).href);
  const ages = new Map((await list()).map(({ url, at }) => [url, Date.now() - at]));
  for (const url of wanted) if ((ages.get(url) ?? Infinity) > FRESH_MS) await keep(url);
  for (const [url, age] of ages) {
    if (wanted.includes(url)) continue;
    // Remove battles that this account no longer runs, since they may be secret.
    if (age > UNUSED_MS || url.includes("/battles/")) await drop(url);
  }
}
