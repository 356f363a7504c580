// Works out each side's allies as the referee types (W10), and searches the roll call.
import { fold } from "../fold.js";

const form = document.querySelector("form#muster");
const sides = [...(form?.querySelectorAll(".side") ?? [])];

function heads(side) {
  const read = (name) => side.querySelector(`[data-count="${name}"]`).valueAsNumber;
  return { surcoats: read("surcoats"), allies: read("allies") || 0 };
}

/**
 * How many allies a side may bring, and by how many heads it is over its limits.
 * `allowed` is NaN while a count that it depends on is missing, and Infinity where nothing limits it.
 */
export function judge(terms, { surcoats, allies }, attackers) {
  const shortfall = Math.max(0, attackers.surcoats + attackers.allies - surcoats);
  const perSurcoat = Number(terms.ratio ?? 1);
  const byRule = { equal: surcoats * perSurcoat, match: shortfall + Number(terms.extra) };
  const room = Number(terms.most || Infinity) - surcoats;
  const allowed = Math.min(byRule[terms.allies] ?? Infinity, Math.max(0, room));
  return { allowed, over: Math.max(0, allies - allowed || 0, allies - room) };
}

function verdict(side) {
  const { surcoats, allies } = heads(side);
  const { allowed, over } = judge(side.dataset, { surcoats, allies }, heads(sides[0]));
  if (Number.isNaN(surcoats)) return ["", "Count the surcoats to see how many allies may join."];
  if (Number.isNaN(allowed) && over === 0) return ["", "Count the other side first."];
  const noun = allowed === 1 ? "ally" : "allies";
  const limit = Number.isFinite(allowed) ? `May bring ${allowed} ${noun}. ` : "";
  if (over > 0) return ["bad", `${limit}That is ${over} too many.`];
  return ["good", `${limit}${surcoats + allies} on the field.`];
}

function show() {
  for (const side of sides) {
    const [tone, text] = verdict(side);
    const output = side.querySelector("output");
    output.className = `note ${tone}`;
    if (output.value !== text) output.value = text;
    side.querySelector("[data-named]").textContent = side.querySelectorAll(":checked").length;
  }
}

for (const box of form?.querySelectorAll("[data-find]") ?? []) {
  box.parentElement.hidden = false;
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  box.addEventListener("input", () => {
    for (const name of box.closest(".side").querySelectorAll(".roll-call label:has(input)")) {
      name.hidden = !fold(name.textContent).includes(fold(box.value));
    }
  });
}

form?.addEventListener("input", show);
show();
