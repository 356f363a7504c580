// Keeps unsaved work on this device, since iOS closes a page without firing `beforeunload`.
// A draft belongs to the page's account, and is removed when that account signs out.
import { drawnFor } from "./field/account.js";
import { askToPersist, recall, remember } from "./field/storage.js";

const itemFor = (name) => `draft ${drawnFor()?.id} ${name}`;

export const draft = (name) => recall(itemFor(name));

/** Stores any JSON value, or removes the draft if it is null. False if the browser refuses. */
export function keepDraft(name, value) {
  if (value !== null) askToPersist();
  return remember(itemFor(name), value);
}
