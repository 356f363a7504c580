// This device's storage. localStorage works over plain HTTP, writes synchronously and
// tells other tabs. Each tap has an item of its own, so that two tabs never write over each other.
const TAP = "tap ";

/** Fires "change" when a tap is added, answered or removed, in any tab. */
export const changes = new EventTarget();
export const announce = () => changes.dispatchEvent(new Event("change"));
addEventListener("storage", announce);

/** Whether the browser has promised not to delete this site's storage by itself. */
export let isPersistent = false;

function notePromise(given) {
  isPersistent = Boolean(given || navigator.standalone); // iOS spares a site on the home screen.
  announce();
}

Promise.resolve(navigator.storage?.persisted?.()).then(notePromise, () => {});
let asked;

/** Asks once for each page. Firefox puts the question to the user, so ask only with a reason. */
export function askToPersist() {
  asked ??= Promise.resolve(navigator.storage?.persist?.()).then(notePromise, () => {});
  return asked;
}

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

/** False if the browser refuses to store it. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function names() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Every account's taps, in the order they were made. */
export function taps() {
  const found = names().filter((name) => name.startsWith(TAP)).map(recall).filter(Boolean);
  return found.sort((a, b) => a.order - b.order || a.made - b.made);
}

export function save(tap) {
  const saved = remember(TAP + tap.key, tap);
  announce();
  return saved;
}

export const current = (tap) => recall(TAP + tap.key);

export function remove(tap) {
  remember(TAP + tap.key, null);
  announce();
}

export function forgetAllBut(spared) {
  const kept = new Set(spared.map((tap) => TAP + tap.key));
  for (const name of names()) if (!kept.has(name)) remember(name, null);
  announce();
}

/** Not crypto.randomUUID, which needs HTTPS. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
