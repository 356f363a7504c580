// Keeps taps until the site has answered them. They go one at a time, oldest first, each under a
// key of its own. The server applies a key once, so a lost reply or a second tab needs no lock.
import { account } from "./account.js";
import { plan, post } from "./server.js";
import * as storage from "./storage.js";

const FIRST_PAUSE_MS = 2_000;
const LONGEST_PAUSE_MS = 30_000;
const WATCHED_MS = 10_000;
const REMEMBERED_MS = 7 * 24 * 60 * 60 * 1000;
/** The fields that say what a tap is about. A tap that repeats them corrects the earlier one. */
const SUBJECT = ["do", "character", "name", "relic", "tap", "spell", "entry"];

/** Why nothing is getting through: "signal", "sign_in", "fault", or "" if all is well. */
export let trouble = "";
/** Taps made on this page while online. Their sender sees any refusal, and can correct it. */
const watched = new Set();
let [sending, timer, pause] = [false, 0, FIRST_PAUSE_MS];

export const isWaiting = (tap) => !tap.answer;
export const isRecorded = (tap) => ["accepted", "already_done"].includes(tap.answer?.outcome);
export const isTurnedDown = (tap) => !isWaiting(tap) && !isRecorded(tap);
export const own = () => storage.taps().filter((tap) => tap.account.id === account()?.id);

export function report(news) {
  if (news === trouble) return;
  trouble = news;
  if (trouble) watched.clear();
  storage.announce();
}

/** False if this browser stores nothing, and the form must be sent in the ordinary way. */
export function add({ page, about, form, label }) {
  const device = storage.recall("device") ?? storage.randomKey();
  storage.remember("device", device);
  const order = (storage.taps().at(-1)?.order ?? 0) + 1;
  const stamp = { key: storage.randomKey(), account: account(), device, order, made: Date.now() };
  const saved = storage.save({ ...stamp, page, about, form, label: label.slice(0, 2000) });
  if (!trouble) watched.add(stamp.key);
  if (saved) sync();
  return saved;
}

function subjectOf({ page, about, form }) {
  const fields = new URLSearchParams(form);
  return JSON.stringify([page, about, ...SUBJECT.map((name) => fields.get(name))]);
}

/** Removes the refused taps that a recorded tap has put right. A conflict waits for an officer. */
function dropCorrectedBy(tap) {
  const refused = own().filter(({ answer }) => answer?.outcome === "refused");
  refused.filter((earlier) => subjectOf(earlier) === subjectOf(tap)).forEach(storage.remove);
}

/** Removes the unrecorded taps that an officer has since settled. */
async function dropSettled() {
  if (!own().some(isTurnedDown)) return;
  const { settled = [] } = await plan().catch(() => ({}));
  own().filter((tap) => isTurnedDown(tap) && settled.includes(tap.key)).forEach(storage.remove);
}

/** Returns the reason that sending failed, if it did. */
async function send(tap) {
  const { key, device, page, about, form, label } = tap;
  const age = Date.now() - tap.made;
  const waited = !watched.delete(key) || age > WATCHED_MS;
  const envelope = { account: tap.account.id, key, device, page, about, form, label, age, waited };
  const { status, text } = await post("/field/taps/", envelope);
  if (status === 401) return "sign_in";
  if (status !== 200 && status !== 400) return "fault";
  const answer = JSON.parse(text); // A Wi-Fi login page throws here, and counts as no signal.
  if (!answer.outcome) return "fault";
  if (isRecorded({ answer })) dropCorrectedBy(tap);
  const kept = storage.current(tap); // It may have been discarded, or signed out of, meanwhile.
  return !kept || storage.save({ ...kept, answer }) ? "" : "fault";
}

export async function sync() {
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  let tap = own().find(isWaiting);
  while (tap) {
    report(await send(tap).catch(() => "signal"));
    if (trouble) break;
    tap = own().find(isWaiting);
  }
  sending = false;
  if (tap) storage.askToPersist();
  if (tap) timer = setTimeout(sync, pause);
  pause = tap ? Math.min(2 * pause, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
}

export function start() {
  // A recorded tap is stored for a while, so that older cached pages can still show it.
  const isSpent = (tap) => isRecorded(tap) && Date.now() - tap.made > REMEMBERED_MS;
  storage.taps().filter(isSpent).forEach(storage.remove);
  addEventListener("online", sync);
  addEventListener("storage", ({ oldValue }) => oldValue ?? setTimeout(sync, LONGEST_PAUSE_MS));
  document.addEventListener("visibilitychange", () => document.hidden || sync());
  setInterval(() => document.hidden || dropSettled(), LONGEST_PAUSE_MS);
  sync();
  dropSettled();
}
