// Clears the device when its account signs out or another signs in, and warns before a loss.
import { account, drawnFor, holder } from "./account.js";
import { isWaiting, own } from "./outbox.js";
import { post } from "./server.js";
import * as shelf from "./shelf.js";
import * as storage from "./storage.js";
import { count } from "./words.js";

const SIGN_OUT = "/sign-out/";
const RETRY_MS = 5_000;

/** Unsent taps are kept, unless their account has agreed to discard them. */
function clear(agreed) {
  storage.forgetAllBut(storage.taps().filter((tap) => isWaiting(tap) && tap.account.id !== agreed?.id));
  return shelf.clear();
}

async function finishLeaving() {
  const { status } = await post(SIGN_OUT, {}).catch(() => ({ status: 503 }));
  if (status >= 400) {
    storage.announce();
    setTimeout(finishLeaving, RETRY_MS);
    return false;
  }
  storage.remember("leaving", null);
  location.assign("/");
  return true;
}

async function signOut(event) {
  if (event.target.getAttribute("action") !== SIGN_OUT) return;
  event.preventDefault();
  const unsent = own().filter(isWaiting).length;
  const warning = `${count(unsent, "change has", "changes have")} not been sent, and will be lost. Sign out anyway?`;
  if (unsent && !confirm(warning)) return;
  const cleared = clear(account());
  storage.remember("leaving", true);
  await cleared;
  // With no signal, the offline page takes this one's place and goes on trying.
  if (!(await finishLeaving()) && (await shelf.available)) location.replace("/");
}

/** Resolves to false if the page's account is signing out. */
export async function start() {
  document.addEventListener("submit", signOut);
  if (storage.recall("leaving")) {
    finishLeaving();
    return false;
  }
  // The offline page is drawn for no account, so only the device knows whether one is signed in.
  if (holder()) document.getElementById("offline-sign-out")?.removeAttribute("hidden");
  const drawn = drawnFor();
  if (!drawn) return true;
  const cleared = holder() && holder().id !== drawn.id && clear();
  storage.remember("account", drawn);
  await cleared;
  return true;
}
