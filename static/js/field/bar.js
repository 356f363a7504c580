// The outbox at the foot of every page: what is waiting, why, and what was turned down.
import { account, drawnFor } from "./account.js";
import * as outbox from "./outbox.js";
import * as storage from "./storage.js";
import { clock, count, element, say } from "./words.js";

/** A tap that is answered sooner than this is never shown as waiting. */
const GRACE_MS = 1_500;
const ADVICE = {
  signal: "They will be sent when you have a signal and this site is open.",
  sign_in: "They will be sent as soon as you have signed in again.",
  fault: "The site is not answering. This device will keep trying.",
};
const SAFE = "They are safe on this device.";
const AT_RISK = "This browser may delete them if you do not open the site for a week, or if you close a private window.";

const bar = document.getElementById("outbox");
const [details, status, advice, list, signIn, dismiss] = bar.querySelectorAll("details, span, p, ul, a, button");
// Anyone can open the sign-in page, so it shows only the number of taps.
const mayRead = Boolean(drawnFor() || document.querySelector("main.offline"));
let listed = "";
let turnedDownBefore = outbox.own().filter(outbox.isTurnedDown).length;

function row(text, note, tone, action, onclick) {
  const words = element("span", {}, text, element("br"), element("small", { className: tone }, note));
  return element("li", {}, words, element("button", { type: "button", onclick }, action));
}

function discard(taps, what) {
  if (confirm(`Discard ${what}? What has not reached the site is lost.`)) taps.forEach(storage.remove);
}

function ownRow(tap) {
  if (outbox.isWaiting(tap)) {
    const note = `Waiting since ${clock(tap.made)}`;
    return row(tap.label, note, "soft", "Discard", () => discard([tap], `“${tap.label}”`));
  }
  const { outcome, message, referred } = tap.answer;
  const next = outcome === "conflict" ? "The Marshall will decide which is right." : "The Marshall can see this.";
  const note = referred ? `${message} ${next}` : message;
  return row(tap.label, note, "bad", "Dismiss", () => storage.remove(tap));
}

function othersRow(taps) {
  const names = [...new Set(taps.map((tap) => tap.account.name))].join(" and ");
  const what = `${count(taps.length, "change")} by ${names}`;
  return row(what, "They will be sent when that person signs in on this device.", "soft", "Discard", () => discard(taps, what));
}

function headline(waiting, turnedDown, others) {
  const why = {
    signal: (waiting || document.getElementById("field-page")) && "No signal.",
    sign_in: waiting && `Sign in again as ${account()?.name}.`,
  };
  return [
    turnedDown && `${count(turnedDown, "change was", "changes were")} not saved.`,
    storage.recall("leaving") ? "No signal. You will be signed out as soon as it is back." : why[outbox.trouble],
    waiting && `${count(waiting, "change is", "changes are")} waiting to be sent.`,
    others && `${count(others, "change")} by another account ${others === 1 ? "has" : "have"} not been sent.`,
  ].filter(Boolean).join(" ");
}

function draw() {
  const isLate = (tap) => outbox.trouble || Date.now() - tap.made >= GRACE_MS;
  const unsent = outbox.own().filter(outbox.isWaiting);
  const waiting = unsent.some(isLate) ? unsent : [];
  if (unsent.length > waiting.length) setTimeout(draw, GRACE_MS);
  const turnedDown = outbox.own().filter(outbox.isTurnedDown);
  const others = storage.taps().filter((tap) => outbox.isWaiting(tap) && tap.account.id !== account()?.id);

  const text = headline(waiting.length, turnedDown.length, others.length);
  bar.hidden = !text;
  bar.classList.toggle("turned-down", turnedDown.length > 0);
  say(status, text);
  const idle = turnedDown.length || others.length ? "" : "This page may be out of date.";
  const outlook = outbox.trouble ? `${ADVICE[outbox.trouble]} ${storage.isPersistent ? SAFE : AT_RISK}` : "Sending…";
  say(advice, waiting.length ? outlook : idle);
  signIn.hidden = !waiting.length || outbox.trouble !== "sign_in" || location.pathname === "/sign-in/";
  if (dismiss) dismiss.hidden = !mayRead || !turnedDown.length || !signIn.hidden; // An older kept page has none.
  signIn.href = `/sign-in/?${new URLSearchParams({ next: location.pathname + location.search })}`;
  if (turnedDown.length > turnedDownBefore) details.open = true;
  if (!text) details.open = false;
  turnedDownBefore = turnedDown.length;

  const shown = mayRead ? [...turnedDown, ...waiting] : [];
  const signature = JSON.stringify([shown.map((tap) => [tap.key, !tap.answer]), others.length]);
  if (signature === listed) return;
  listed = signature;
  list.replaceChildren(...shown.map(ownRow), ...(others.length ? [othersRow(others)] : []));
}

dismiss?.addEventListener("click", () => outbox.own().filter(outbox.isTurnedDown).forEach(storage.remove));
storage.changes.addEventListener("change", draw);
draw();
