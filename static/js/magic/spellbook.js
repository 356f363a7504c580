// Counts an incantation's words as it is typed, and guards words that are not yet saved.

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

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches(".incantation")) return;
  recount(form);
  say(form, "Not saved yet");
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => say(target, "Could not save. Try again."));
}

window.addEventListener("beforeunload", (event) => {
  const boxes = [...document.querySelectorAll(".incantation textarea")];
  if (boxes.some((box) => box.value !== box.defaultValue)) event.preventDefault();
});
