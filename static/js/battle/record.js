// Sends the battle's forms through the outbox, and shows the status of each one's last tap.
import { isRecorded, isTurnedDown, isWaiting, trouble } from "../field/outbox.js";
import { tapsHere, workOffline } from "../field/page.js";
import { element, say } from "../field/words.js";

const title = document.querySelector("h1").textContent;
const forms = () => [...document.querySelectorAll("form[data-outbox]")];
const textOf = (node) => node?.textContent.trim().replace(/:$/, "");
const opened = Date.now();
let overlaid = [];

function lastTap(form, taps) {
  const names = { unwield: ["do", "turn", "relic"] }[form.elements.do.value] ?? ["do", "turn"];
  return taps.findLast(({ fields }) => names.every((name) => fields.get(name) === form.elements[name].value));
}

/** With no signal, the site cannot say at once that it refuses a muster, so the page asks. */
function isTakenBack(form) {
  if (!trouble || !form.querySelector("output.bad") || form.elements.reason?.value.trim()) return false;
  return !confirm("A side is over its limit, so this muster will be refused. Send it anyway, for the Marshall to see?");
}

/** Everything that was entered, as text, because the Marshall may see nothing else. */
function describe(form) {
  if (isTakenBack(form)) return "";
  const answers = new Map();
  for (const input of form.querySelectorAll("input:not([type=hidden]), select")) {
    const ticks = input.type === "radio" || input.type === "checkbox";
    if (!input.name || !input.value || (ticks && !input.checked)) continue;
    const side = !ticks && textOf(input.closest(".side")?.querySelector("h3").firstChild);
    const asked = textOf(ticks ? input.closest("fieldset").querySelector("legend") : input.labels[0]);
    const question = side ? `${side}, ${asked.toLowerCase()}` : asked;
    const answer = ticks ? textOf(input.labels[0]) : (textOf(input.selectedOptions?.[0]) ?? input.value);
    answers.set(question, [...(answers.get(question) ?? []), answer]);
  }
  const said = [...answers].map(([question, given]) => ` ${question}: ${given.join("; ")}.`);
  return `${title}: ${form.dataset.outbox}.${said.join("")}`;
}

function refill(form, { fields }) {
  for (const input of form.querySelectorAll("input[name]:not([type=hidden]), select")) {
    if (input.type === "radio" || input.type === "checkbox") {
      input.checked = fields.getAll(input.name).includes(input.value);
    } else input.value = fields.get(input.name) ?? "";
  }
  form.dispatchEvent(new Event("input"));
}

function news(tap) {
  if (!tap) return ["", ""];
  if (isWaiting(tap)) return ["warn", `Waiting to be sent. ${tap.label}`];
  if (isTurnedDown(tap)) return ["bad", `That was not recorded. ${tap.answer.message}`];
  const isNews = tap.made > opened || overlaid.some(({ key }) => key === tap.key);
  return isRecorded(tap) && isNews ? ["good", `Recorded. ${tap.label}`] : ["", ""];
}

function draw(taps) {
  overlaid = taps;
  const all = tapsHere();
  for (const form of forms()) {
    const [tone, text] = news(lastTap(form, all));
    const note = form.querySelector(".sent") ?? form.appendChild(element("p", { role: "status" }));
    note.className = `sent note ${tone}`;
    say(note, text);
  }
  const results = forms().filter((form) => ["result", "postpone"].includes(form.elements.do.value));
  const waits = results.some((form) => lastTap(form, taps.filter(isWaiting)));
  document.getElementById("result-waiting").hidden = !waits;
}

/** Replaces only the recorded values. The forms keep their input and their hidden fields. */
function adopt(page) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.dataset.live !== part.dataset.live) part.replaceWith(fresh);
  }
}

workOffline({ describe, draw, adopt });
for (const form of forms()) {
  const tap = lastTap(form, tapsHere());
  if (tap && (isTurnedDown(tap) || overlaid.some(({ key }) => key === tap.key))) refill(form, tap);
}
