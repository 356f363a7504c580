// Tracks which account's data this device stores. An expired sign-in does not clear it.
import { recall } from "./storage.js";

export function drawnFor(page = document) {
  const { account: id, name } = page.getElementById("outbox")?.dataset ?? {};
  return id ? { id, name } : null;
}

/** The account that last signed in here, until it signs out. */
export const holder = () => recall("account");

/** The page's account. On the sign-in and offline pages, the account that last signed in. */
export const account = () => drawnFor() ?? holder();
