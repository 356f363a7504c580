// Whose things this device holds. A sign-in that has merely expired leaves them alone.
import { recall } from "./storage.js";

export function drawnFor(page = document) {
  const { account: id, name } = page.getElementById("outbox")?.dataset ?? {};
  return id ? { id, name } : null;
}

/** The account that last signed in here, until it signs out. */
export const holder = () => recall("account");

/** The page's own account. On the sign-in and offline pages, which have none, the holder. */
export const account = () => drawnFor() ?? holder();
