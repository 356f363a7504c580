// Shared code for pages that work offline. They show the last copy that the server
// rendered, plus the taps that this copy does not include yet.
import { drawnFor, holder } from "./account.js";
import { ready } from "./kit.js";
import * as outbox from "./outbox.js";
import { plan, siteTime } from "./server.js";
import * as shelf from "./shelf.js";
import { changes } from "./storage.js";

const DOUBLE_TAP_MS = 450;
const REFRESH_MS = 30_000;

const factsOf = (page) => JSON.parse(page.getElementById("field-page").textContent);
let facts = factsOf(document);

/** The club's date, as 2030-06-01, whatever zone the device is in. */
export function clubDay() {
  return new Date(siteTime()).toLocaleDateString("sv-SE", { timeZone: facts.zone });
}

/** The time is never earlier than the page's rendering, even if the device's clock is behind. */
export const dayOfPage = (drawnDay) => [drawnDay, clubDay()].sort()[1];

/** What a tap that the page holds has written, by the tap's key. */
export const markOf = (key) => facts.answered[key];

function tapsAbout(about) {
  const found = outbox.own().filter((tap) => tap.page === facts.page && String(tap.about) === String(about));
  return found.map((tap) => ({ ...tap, fields: new URLSearchParams(tap.form) }));
}

/** This page's taps, answered or not, each with its `fields`. */
export const tapsHere = () => tapsAbout(facts.about);

/** The taps on another page of this kind that the site had not recorded when it drew this one. */
export const newTapsAbout = (about) =>
  tapsAbout(about).filter((tap) => outbox.isWaiting(tap) || (outbox.isRecorded(tap) && tap.answer.received > facts.drawn));

// A page rendered well after a tap's answer may correctly lack it, as after a restore.
const isDrawn = (tap) => tap.key in facts.answered || tap.answer?.received + REFRESH_MS < facts.drawn;

// Buttons move when a tap is shown, so the second half of a double tap is ignored.
function restButtons() {
  for (const button of document.querySelectorAll("[data-resting] button")) {
    button.setAttribute("aria-disabled", "true");
  }
}

function rest(zone) {
  zone.dataset.resting = "";
  restButtons();
  setTimeout(() => {
    delete zone.dataset.resting;
    for (const button of zone.querySelectorAll("button")) button.removeAttribute("aria-disabled");
  }, DOUBLE_TAP_MS);
}

/**
 * `describe(form, fields)` gives a tap in words and may add fields, or gives nothing to refuse it.
 * `draw(taps)` lays taps over the page. `adopt(page)` takes in a copy that the site has just drawn.
 */
export function workOffline({ describe, draw, adopt }) {
  let [answers, soon] = [0, 0];

  function redraw() {
    const here = tapsHere();
    draw(here.filter((tap) => !isDrawn(tap) && !outbox.isTurnedDown(tap)));
    restButtons();
    const before = answers;
    answers = here.filter((tap) => tap.answer).length;
    if (answers <= before) return;
    clearTimeout(soon);
    soon = setTimeout(refresh, DOUBLE_TAP_MS);
  }

  async function refresh() {
    if (document.hidden || !(await ready)) return;
    const fresh = await shelf.keep(location.pathname + location.search).catch(() => "signal");
    if (fresh === "signal") return outbox.report(outbox.trouble || fresh);
    if (outbox.own().some(outbox.isWaiting)) outbox.sync();
    else outbox.report("");
    if (!fresh || factsOf(fresh).drawn < facts.drawn) return;
    facts = factsOf(fresh);
    adopt(fresh);
    redraw();
    // The server's clock decides the day, so a device with a wrong clock must learn the offset.
    if (Math.abs(facts.drawn - siteTime()) > 2 * REFRESH_MS) plan().then(redraw, () => {});
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !form.matches("[data-outbox]")) return;
    const zone = form.closest("[data-one-tap]") ?? form;
    const fields = new URLSearchParams(new FormData(form));
    if (event.submitter?.name) fields.set(event.submitter.name, event.submitter.value);
    for (const name of ["csrfmiddlewaretoken", "once"]) fields.delete(name);
    const label = "resting" in zone.dataset ? "" : describe(form, fields);
    if (label && !outbox.add({ ...facts, form: String(fields), label })) return;
    event.preventDefault();
    if (label) rest(zone);
  });

  changes.addEventListener("change", redraw);
  addEventListener("storage", ({ key }) => {
    if (key === "account" && holder()?.id !== drawnFor().id) location.replace("/");
  });
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", refresh);
  setInterval(() => {
    if (document.hidden) return;
    redraw();
    refresh();
  }, REFRESH_MS);
  shelf.available.then((available) => {
    document.getElementById("must-stay-open").hidden = available || isSecureContext;
    if (available) return;
    addEventListener("beforeunload", (event) => outbox.trouble === "signal" && event.preventDefault());
  });
  answers = tapsHere().filter((tap) => tap.answer).length;
  redraw();
  refresh();
}
