// The check-in page: finds a player by typed name or scanned card, and shows the check-in at once.
import { isWaiting } from "./field/outbox.js";
import { clubDay, dayOfPage, workOffline } from "./field/page.js";
import { siteTime } from "./field/server.js";
import { element, say } from "./field/words.js";
import { fold } from "./fold.js";
import { offerScanner } from "./scanner.js";

const find = document.getElementById("find");
const found = document.getElementById("found");
const walkUp = document.getElementById("walk-up");
const roster = document.getElementById("roster");
const newcomers = document.getElementById("newcomers");
const namesake = document.getElementById("namesake");
const rows = () => [...newcomers.children, ...roster.children];
let wanted = () => true;
let latestVersion = roster.dataset.version;

function filter() {
  for (const row of rows()) row.hidden = !wanted(row);
  return rows().filter((row) => !row.hidden);
}

function search() {
  const words = fold(find.value).split(/\s+/);
  wanted = (row) => words.every((word) => row.dataset.words.includes(word));
  const { length } = filter();
  const typed = find.value.trim();
  if (!typed) found.textContent = "";
  else found.textContent = length ? `${length} found.` : "Nobody has that name. Add a new player:";
  walkUp.open = !length;
  walkUp.querySelector("[name=name]").value = typed.slice(0, 80);
  forgetNamesake();
}

function forgetNamesake() {
  namesake.hidden = true;
  namesake.querySelector("input").checked = false;
}

/** Stops a walk-up whose name the page already lists, until it is confirmed as another person. */
function askAboutNamesake(event) {
  const fields = event.target.elements;
  const names = (row) => [row.querySelector("strong").textContent, ...characterNames(row)];
  const same = rows().filter((row) => names(row).some((name) => fold(name) === fold(fields.name.value)));
  if (!same.length || fields.namesake.checked) return;
  event.preventDefault();
  const isIn = same.some((row) => row.querySelector(".badge").textContent.startsWith("✓"));
  const where = isIn ? "is already checked in" : "is already on the list below";
  namesake.hidden = false;
  say(namesake.querySelector("p"), `${fields.name.value.trim()} ${where}. Is this another person?`);
}

function characterNames(row) {
  return [...row.querySelectorAll("form[data-name]")].map((form) => form.dataset.name);
}

function showCard(link) {
  const card = link.match(/\/card\/([\w-]+)/)?.[1] ?? "";
  wanted = (row) => row.dataset.cards?.split(" ").some((start) => card.startsWith(start));
  const [row] = filter();
  found.textContent = row ? "Card read." : "That card is out of date, or from another club. Search by name.";
  row?.querySelector("form:not([hidden]) button")?.focus();
  return Boolean(row);
}

/** On a weekend event, a page cached on Saturday also works on Sunday. */
function day() {
  const { day: drawn, lastDay } = roster.dataset;
  return [dayOfPage(drawn), lastDay].sort()[0];
}

/** What the site would refuse a tap for, so that it is said now and not when the signal is back. */
function fault(fields) {
  if (roster.dataset.cancelled && fields.get("do") !== "undo") return "This event was rained out, so nobody can check in.";
  return fields.get("name")?.trim() === "" ? "Type the new player’s name." : "";
}

function describe(form, fields) {
  const refusal = fault(fields);
  if (refusal) {
    say(found, refusal);
    found.scrollIntoView({ block: "nearest" });
    return "";
  }
  fields.set("day", day());
  if (roster.dataset.closed) fields.set("closed", "1");
  if (fields.get("do") === "walk_up") {
    const name = fields.get("name").trim();
    const calling = form.querySelector("option:checked").text;
    setTimeout(() => {
      find.value = "";
      search();
      find.focus();
    });
    return `Add ${name} (${calling}) as a new player`;
  }
  const row = form.closest("li");
  const player = row.querySelector("strong").textContent;
  setTimeout(() => row.querySelector("form:not([hidden]) button")?.focus());
  if (fields.get("do") === "check_in") return `Check in ${player} as ${form.dataset.as}`;
  fields.set("character", form.dataset.character);
  if (form.dataset.tap) fields.set("undoes", form.dataset.tap);
  fields.set("shown", form.dataset.tap ? "" : row.dataset.entry ?? "");
  return `Undo the check-in of ${player}`;
}

function drawRow(row, latest) {
  const [undo, ...choices] = row.querySelectorAll("form");
  const isToday = day() === roster.dataset.day;
  let entry = isToday && row.dataset.in ? { character: row.dataset.in, as: row.dataset.as } : null;
  const own = new Set([row.dataset.in, ...choices.map((form) => form.elements.character.value)]);
  const last = [...own].flatMap((id) => latest.get(id) ?? []).sort((a, b) => b.order - a.order)[0];
  if (last) {
    const character = last.fields.get("character");
    const as = choices.find((form) => form.elements.character.value === character)?.dataset.as;
    entry = last.fields.get("do") === "check_in" ? { character, as, key: last.key } : null;
  }
  const waits = Boolean(last && isWaiting(last));
  const badge = row.querySelector(".badge");
  say(badge, entry ? `✓ ${entry.as}${waits ? " · waiting" : ""}` : waits ? "Undone · waiting" : "");
  badge.className = `badge ${waits ? "warn" : "good"}`;
  const warning = row.querySelector(".warning"); // A page kept from an older version has none.
  if (warning) say(warning, row.dataset.warning);
  undo.hidden = !entry;
  Object.assign(undo.dataset, { character: entry?.character ?? "", tap: entry?.key ?? "" });
  for (const form of choices) form.hidden = Boolean(entry);
  return Boolean(entry);
}

function newcomer(tap) {
  const name = tap.fields.get("name");
  const [tone, text] = isWaiting(tap) ? ["warn", "✓ Walk-up · waiting"] : ["good", "✓ Walk-up"];
  const badge = element("span", { className: `badge ${tone}` }, text);
  const warning = element("span", { className: "warning" }, roster.dataset.newcomerWarning ?? "");
  const row = element("li", {}, element("span", {}, element("strong", {}, name), badge, warning));
  row.dataset.words = fold(name);
  return row;
}

function draw(all) {
  const taps = all.filter((tap) => tap.fields.get("day") === day());
  const walkUps = taps.filter((tap) => tap.fields.get("do") === "walk_up");
  const latest = new Map(taps.map((tap) => [tap.fields.get("character"), tap]));
  newcomers.replaceChildren(...walkUps.map(newcomer));
  const present = [...roster.children].filter((row) => drawRow(row, latest)).length;
  say(document.getElementById("present"), String(present + walkUps.length));
  const notToday = document.getElementById("not-today");
  if (notToday) {
    const isAfterLastDay = day() === roster.dataset.lastDay && day() < clubDay();
    notToday.hidden = isAfterLastDay ? siteTime() < Date.parse(notToday.dataset.overAt) : day() === clubDay();
  }
  filter();
}

/** Reuses existing rows, so that a row being touched or focused is not replaced. */
function adopt(page) {
  const fresh = page.getElementById("roster");
  const shape = (row) => `${row.dataset.player} ${[...row.querySelectorAll("[data-as]")].map((form) => form.dataset.as)}`;
  const old = new Map([...roster.children].map((row) => [shape(row), row]));
  const next = [...fresh.children].map((row) => {
    const kept = old.get(shape(row)) ?? row;
    Object.assign(kept.dataset, row.dataset);
    return kept;
  });
  for (const row of new Set(old.values())) if (!next.includes(row)) row.remove();
  for (const [place, row] of next.entries()) {
    if (roster.children[place] !== row) roster.insertBefore(row, roster.children[place] ?? null);
  }
  const { day: drawn, lastDay, newcomerWarning, cancelled, version } = fresh.dataset;
  Object.assign(roster.dataset, { day: drawn, lastDay, newcomerWarning, cancelled, version });
  latestVersion = version;
  const attendance = document.getElementById("attendance");
  const taken = page.getElementById("attendance");
  if (attendance.textContent !== taken.textContent) attendance.replaceWith(taken);
}

/** How a row words one of its player's characters. It gives nothing for one that it does not list. */
function wordsFor(row, character) {
  if (row.dataset.in === character) return row.dataset.as;
  return row.querySelector(`[name=character][value="${character}"]`)?.form.dataset.as;
}

/** Takes in who is checked in now, unless that includes somebody whom the page does not list. */
function takeNews({ day: about, present, version }) {
  if (about !== roster.dataset.day) return false;
  const listed = new Map([...roster.children].map((row) => [Number(row.dataset.player), row]));
  const entries = new Map();
  for (const [player, character, entry] of present) {
    const as = listed.has(player) && wordsFor(listed.get(player), String(character));
    if (!as) return false;
    entries.set(player, { in: character, as, entry });
  }
  for (const [player, row] of listed) {
    const now = entries.get(player) ?? { in: "", entry: "" };
    if (row.dataset.entry !== String(now.entry) || row.dataset.in !== String(now.in)) Object.assign(row.dataset, now);
  }
  latestVersion = version;
  return true;
}

const news = {
  address: () => `${roster.dataset.news}?day=${roster.dataset.day}`,
  take: takeNews,
  isOutdated: () => latestVersion !== roster.dataset.version || day() !== roster.dataset.day,
  canShow: (taps) => !taps.some((tap) => tap.fields.get("do") === "walk_up"),
};

walkUp.addEventListener("submit", askAboutNamesake);
walkUp.querySelector("[name=name]").addEventListener("input", forgetNamesake);
find.addEventListener("input", search);
find.addEventListener("focus", () => find.select()); // The next name replaces the last.
if (find.value) search();
offerScanner(document.getElementById("scan"), document.getElementById("camera"), showCard, (fault) => {
  found.textContent = fault;
});
workOffline({ describe, draw, adopt, news: roster.dataset.news && news }); // An older copy has none.
