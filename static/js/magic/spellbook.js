// Counts an incantation's words as it is typed, and keeps unsaved words as a draft on the device.
import { draft, keepDraft } from "../drafts.js";

// The same rule as count_words in magic/rules.py.
export const countWords = (text) => text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;

function recount(form) {
  const written = countWords(form.elements.text.value);
  const needed = Number(form.dataset.needed);
  const verdict = written < needed ? `${needed - written} to go` : "ready";
  const count = form.querySelector("output");
  count.textContent = `${written} of ${needed} words: ${verdict}`;
  count.className = `badge ${written < needed ? "warn" : "good"}`;
}

function say(form, state) {
  form.querySelector(".state").textContent = state;
}

const forms = () => [...document.querySelectorAll(".incantation")];
const draftName = (form) => `${location.pathname} ${form.elements.spell.value}`;
const isSaved = ({ dataset, elements: { text } }) => !("refused" in dataset) && text.value.trim() === text.defaultValue.trim();

function noteChange(form) {
  const { value, defaultValue } = form.elements.text;
  const begunFrom = draft(draftName(form))?.begunFrom ?? defaultValue;
  const isKept = keepDraft(draftName(form), isSaved(form) ? null : { text: value, begunFrom });
  recount(form);
  say(form, isSaved(form) ? "" : `Not saved yet${isKept ? ". A draft is kept on this device." : ""}`);
}

function restoreDraft(form) {
  const kept = draft(draftName(form));
  if (!kept) return;
  const box = form.elements.text;
  box.value = kept.text;
  const note = form.querySelector(".saved-elsewhere");
  note.hidden = isSaved(form) || kept.begunFrom === box.defaultValue;
  note.querySelector("q").textContent = box.defaultValue;
  noteChange(form);
}

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.matches(".incantation")) noteChange(form);
});

// The site's answer replaces the form, and holds only the words that were sent.
const replaced = new Map();

document.addEventListener("htmx:beforeSwap", ({ detail: { target, requestConfig } }) => {
  if (!target.matches(".incantation")) return;
  const { value, selectionStart, selectionEnd } = target.elements.text;
  const isTypedSince = value !== requestConfig.formData.get("text");
  replaced.set(draftName(target), isTypedSince && { value, selectionStart, selectionEnd });
});

document.addEventListener("htmx:afterSwap", ({ target: form }) => {
  if (!form.matches(".incantation")) return;
  if (isSaved(form)) keepDraft(draftName(form), null);
  const typed = replaced.get(draftName(form));
  if (!typed) return;
  Object.assign(form.elements.text, typed);
  noteChange(form);
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => say(target, "Could not save. Try again."));
}

window.addEventListener("beforeunload", (event) => {
  if (!forms().every(isSaved)) event.preventDefault();
});

forms().forEach(restoreDraft);
