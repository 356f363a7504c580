// Spends points as they are tapped, by the same rules as magic/rules.py, with or without a signal.
import { isWaiting } from "../field/outbox.js";
import { dayOfPage, markOf, newTapsAbout, workOffline } from "../field/page.js";
import { siteTime } from "../field/server.js";
import { clock, count, say } from "../field/words.js";
import { END, overspent, REVERSE, reckon, START } from "./pool.js";

const CHANGED_BY_RANK = [".caster-head", "#spells", "#lasting"];

const byId = (id) => document.getElementById(id);
const [pool, list] = [byId("pool"), byId("entries")];
const caster = document.querySelector("h1").textContent;

const ledgerOf = (page) => JSON.parse(page.getElementById("ledger").textContent);
let ledger = ledgerOf(document);
let lines = [];
let listed = "";

/** The day's lines, oldest first, each `undone` if a later one reverses it or the tap it is part of. */
function replay(taps) {
  const day = dayOfPage(ledger.day);
  const found = day === ledger.day ? ledger.lines.map((line) => ({ ...line })) : [];
  for (const tap of taps.filter(({ fields }) => fields.get("day") === day)) {
    const { fields, key } = tap;
    const target = fields.get("entry") ?? markOf(fields.get("undoes")) ?? fields.get("undoes");
    const [kind, points, words] = [fields.get("tap"), -fields.get("cost"), fields.get("words")];
    for (const line of found) line.undone ||= kind === REVERSE && [line.id, line.partOf].includes(target);
    found.push({ id: key, isTap: true, kind, points, words, at: siteTime(tap.made), waits: isWaiting(tap) });
  }
  return found;
}

/** Whether the player has started today's Land Event as another character (T7). */
function startedAsAnother() {
  const day = dayOfPage(ledger.day);
  return Object.entries(ledger.otherStarts ?? {}).some(([character, recorded]) => {
    const taps = newTapsAbout(character).filter(({ fields }) => fields.get("day") === day);
    const tapped = taps.filter(({ fields }) => fields.get("tap") === START).map(({ key }) => key);
    const undone = taps.map(({ fields }) => fields.get("entry") ?? fields.get("undoes"));
    return [...(day === ledger.day ? recorded : []), ...tapped].some((id) => !undone.includes(id));
  });
}

function fault(kind, cost, line) {
  const { inLandEvent, hadLandEvent } = reckon(lines, ledger.total);
  if (kind === START && (hadLandEvent || startedAsAnother())) return "A player takes part in one Land Event a day.";
  if (line?.kind === START && !inLandEvent) return "Reverse the end of this Land Event before its start.";
  if (kind === END && !inLandEvent) return "No Land Event is under way.";
  const after = line ? lines.filter(({ id, partOf }) => ![id, partOf].includes(line.id)) : [...lines, { kind, points: -cost }];
  const short = overspent(after, ledger.total) - overspent(lines, ledger.total);
  return short > 0 ? `Not enough magic points: that would need ${count(short, "more point")}.` : "";
}

function describe(form, fields) {
  const kind = fields.get("tap");
  const ticked = [...form.querySelectorAll(":checked")];
  const line = lines.find(({ id }) => id === fields.get("entry"));
  const cost = line ? line.points : [form, ...ticked].reduce((sum, part) => sum + Number(part.dataset.cost), 0);
  const refusal = fault(kind, cost, line);
  say(byId("refused"), refusal);
  byId("refused").hidden = !refusal;
  if (refusal) return "";
  if (line?.isTap) {
    fields.delete("entry");
    fields.set("undoes", line.id);
  }
  const inEffect = ticked.length ? ` with ${ticked.map((box) => box.dataset.name).join(", ")}` : "";
  const words = line ? `Reversed: ${line.words}` : form.dataset.words + inEffect;
  // The site ignores these. They let the tap be drawn again after a reload.
  for (const [name, value] of Object.entries({ cost, words, day: dayOfPage(ledger.day) })) fields.set(name, value);
  return `${caster}: ${words}`;
}

const isReversible = (line) => !line.undone && line.kind !== REVERSE;

function aim(form, line) {
  form.hidden = !(line && isReversible(line));
  form.elements.entry.value = line?.id ?? "";
  form.querySelector(".visually-hidden").textContent = ` ${line?.words ?? ""}`;
}

function row(line) {
  const made = byId("entry-row").content.firstElementChild.cloneNode(true);
  made.querySelector("time").textContent = clock(line.at, { timeZone: ledger.zone });
  made.querySelector(line.undone ? "s" : "[data-words]").textContent = line.words;
  made.querySelector("[data-undone]").hidden = !line.undone;
  made.querySelector(".badge").hidden = !line.waits;
  if (line.points) made.querySelector("strong").textContent = `${line.points < 0 ? "−" : "+"}${Math.abs(line.points)}`;
  aim(made.querySelector("form"), line);
  return made;
}

function draw(taps) {
  lines = replay(taps);
  const { left, inLandEvent } = reckon(lines, ledger.total);
  const latest = lines.findLast((line) => !line.partOf);
  say(pool.querySelector(".left"), String(left));
  for (const total of document.querySelectorAll("[data-total]")) say(total, String(ledger.total));
  Object.assign(pool.querySelector("progress"), { max: ledger.total, value: left });
  say(pool.querySelector("[role=status]"), latest?.words ?? "Tap a spell as you cast it");
  aim(pool.querySelector("form"), latest);
  pool.querySelector(".badge").hidden = byId("end-land-event").hidden = !inLandEvent;
  byId("start-land-event").hidden = inLandEvent;
  for (const form of document.querySelectorAll(".casts form")) {
    form.querySelector("button").disabled = form.dataset.cost > left;
  }
  byId("no-entries").hidden = lines.length > 0;
  if (JSON.stringify(lines) === listed) return;
  listed = JSON.stringify(lines);
  list.replaceChildren(...lines.map(row).reverse());
}

/** A part is replaced only if its words have changed, so that a button under a thumb stays. */
function adopt(page) {
  ledger = ledgerOf(page);
  for (const part of CHANGED_BY_RANK) {
    const [shown, fresh] = [document, page].map((each) => each.querySelector(part));
    if (shown && fresh && shown.textContent !== fresh.textContent) shown.replaceWith(fresh);
  }
}

workOffline({ describe, draw, adopt });
