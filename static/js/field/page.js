// Shared code for pages that work offline. They show the last copy that the server
// rendered, plus the taps that this copy does not include yet.
import { drawnFor, holder } from "./account.js";
import { ready } from "./kit.js";
import * as outbox from "./outbox.js";
import { ask, plan, siteTime } from "./server.js";
import * as shelf from "./shelf.js";
import { changes, recall, remember } from "./storage.js";

const DOUBLE_TAP_MS = 450;
const REFRESH_MS = 30_000;
const NEWS_MS = 5_000;
const WHOLE_PAGE_MS = 5 * 60_000;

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
 *
 * A large page can also pass `news`, and is then seldom fetched whole. `news.address()` is asked
 * often for what has changed. `news.take(body)` applies that, or gives false if it cannot.
 * A new copy is also fetched if `news.isOutdated()`, or after an answer unless `news.canShow(taps)`.
 */
export function workOffline({ describe, draw, adopt, news }) {
  let [answers, soon, fetching, refreshed, seen] = [0, 0, 0, 0, ""];
  const here = location.pathname + location.search;
  const undrawn = () => tapsHere().filter((tap) => !isDrawn(tap) && !outbox.isTurnedDown(tap));
  const needsPage = () => !news || Date.now() - refreshed > WHOLE_PAGE_MS || news.isOutdated();

  function redraw() {
    draw(undrawn());
    restButtons();
    const before = answers;
    answers = tapsHere().filter((tap) => tap.answer).length;
    if (answers <= before || news?.canShow(undrawn())) return;
    clearTimeout(soon);
    soon = setTimeout(refresh, DOUBLE_TAP_MS);
  }

  /** Gives what `request` fetches, or null, and tells the outbox whether there is a signal. */
  async function fetched(request) {
    if (document.hidden || !(await ready)) return null;
    fetching += 1;
    const body = await request().catch(() => "signal");
    fetching -= 1;
    if (body === "signal") outbox.report(outbox.trouble || body);
    else if (outbox.own().some(outbox.isWaiting)) outbox.sync();
    else outbox.report("");
    return body === "signal" ? null : body;
  }

  function take(body) {
    if (body.drawn < facts.drawn || !news.take(body)) return false;
    facts = { ...facts, drawn: body.drawn, answered: { ...facts.answered, ...body.answered } };
    seen = body.digest;
    return true;
  }

  async function askForNews() {
    if (fetching) return;
    const body = await fetched(async () => {
      const { status, text } = await ask(`${news.address()}&seen=${seen}`);
      if (status >= 500) throw new Error(`The site answered ${status}.`);
      return status === 200 ? JSON.parse(text) : null;
    });
    if (!body || body.drawn < facts.drawn) return;
    if (!take(body)) return refresh();
    // The copy on the shelf is older. With this, a reload without a signal loses nothing.
    if (holder()?.id === drawnFor().id) remember("news", { here, ...body, answered: facts.answered });
    redraw();
  }

  const catchUp = () => (needsPage() ? refresh() : askForNews());

  async function refresh() {
    const fresh = await fetched(() => shelf.keep(here));
    if (!fresh || factsOf(fresh).drawn < facts.drawn) return;
    [facts, refreshed, seen] = [factsOf(fresh), Date.now(), ""];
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
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  setInterval(() => {
    if (document.hidden) return;
    redraw();
    if (needsPage()) refresh();
  }, REFRESH_MS);
  if (news) setInterval(askForNews, NEWS_MS);
  if (news && recall("news")?.here === here) take(recall("news"));
  shelf.available.then((available) => {
    document.getElementById("must-stay-open").hidden = available || isSecureContext;
    if (available) return;
    addEventListener("beforeunload", (event) => outbox.trouble === "signal" && event.preventDefault());
  });
  answers = tapsHere().filter((tap) => tap.answer).length;
  redraw();
  refresh();
}
