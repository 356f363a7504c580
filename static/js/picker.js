// Searches for the player or account that is typed in a picker, and offers each match as a radio button.
const TYPING_MS = 200;

function choice(name, [value, words]) {
  const label = Object.assign(document.createElement("label"), { className: "match" });
  label.append(Object.assign(document.createElement("input"), { type: "radio", name, value }), words);
  return label;
}

function summary(count, shown) {
  if (!count) return "Nobody has that name.";
  return count > shown ? `${count} found. Type more of the name to see the rest.` : `${count} found.`;
}

function start(picker) {
  const [box, status, list] = picker.children;
  let timer;

  /** Replaces the last search's matches, but never the one that is chosen. */
  function offer(choices) {
    for (const label of list.querySelectorAll(".match")) if (!label.control.checked) label.remove();
    const listed = new Set([...list.querySelectorAll("input")].map(({ value }) => value));
    const fresh = choices.filter(([value]) => !listed.has(value));
    list.prepend(...fresh.map((each) => choice(picker.dataset.name, each)));
  }

  async function search() {
    const q = box.value.trim();
    const found = !q
      ? { choices: [] }
      : await fetch(`${picker.dataset.address}&${new URLSearchParams({ q })}`)
          .then((answer) => answer.json())
          .catch(() => null);
    if (q !== box.value.trim()) return;
    if (found) offer(found.choices);
    if (!found) status.textContent = "The search did not get through. Check your signal, or sign in again.";
    else status.textContent = q && summary(found.count, found.choices.length);
  }

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MS);
  });
  // Enter would otherwise send the form before anybody was chosen.
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const first = list.querySelector(".match input");
    first?.focus();
    first?.click();
  });
}

document.querySelectorAll(".picker").forEach(start);
