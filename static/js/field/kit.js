// Starts the field kit on every page.
import { drawnFor } from "./account.js";
import "./bar.js";
import * as outbox from "./outbox.js";
import * as session from "./session.js";
import * as shelf from "./shelf.js";
import * as storage from "./storage.js";
import { clock, element } from "./words.js";

const list = document.getElementById("shelf");

async function showShelf() {
  if (!list) return;
  const [available, kept] = [await shelf.available, await shelf.list()];
  const rows = kept.map(({ url, title, at }) => {
    const when = `Saved ${clock(at, { weekday: "short", day: "numeric", month: "short" })}`;
    const link = element("a", { href: url }, title);
    return element("li", {}, link, element("small", { className: "soft" }, when));
  });
  list.replaceChildren(...rows);
  document.getElementById("shelf-empty").hidden = !available || kept.length > 0;
  document.getElementById("shelf-absent").hidden = available;
}

async function showPersistence() {
  const warning = document.getElementById("not-persistent");
  if (!warning) return;
  warning.hidden = false; // Firefox waits for the user's answer.
  await storage.askToPersist();
  warning.hidden = storage.isPersistent;
}

/** Resolves once any other account's data has been cleared from the device. */
export const ready = session.start();

ready.then(async (staying) => {
  if (staying) outbox.start();
  showPersistence();
  await showShelf();
  if (!staying || !drawnFor() || !(list || location.pathname === "/")) return;
  await shelf.stock().catch(() => {}); // With no signal, keep the pages already cached.
  await showShelf();
});
