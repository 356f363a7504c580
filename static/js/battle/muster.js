// Works out each side's allies as the referee types (W10), and searches the roll call.
import { fold } from "../fold.js";

const form = document.querySelector("form#muster");
const sides = [...(form?.querySelectorAll(".side") ?? [])];

function heads(side) {
  const read = (name) => side.querySelector(`[data-count="${name}"]`).valueAsNumber;
  return { surcoats: read("surcoats"), allies: read("allies") || 0 };
}

// NaN while a count that it depends on is missing, and Infinity where nothing limits it.
function alliesAllowed(side) {
  const { surcoats } = heads(side);
  const attackers = heads(sides[0]);
  const shortfall = Math.max(0, attackers.surcoats + attackers.allies - surcoats);
  const byRule = { equal: surcoats, match: shortfall + Number(side.dataset.extra) };
  const room = Math.max(0, Number(side.dataset.most || Infinity) - surcoats);
  return Math.min(byRule[side.dataset.allies] ?? Infinity, room);
}

function verdict(side) {
  const { surcoats, allies } = heads(side);
  const allowed = alliesAllowed(side);
  if (Number.isNaN(surcoats)) return ["", "Count the surcoats to see how many allies may join."];
  const tooMany = surcoats + allies - Number(side.dataset.most || Infinity);
  const over = Math.max(allies - allowed || 0, tooMany);
  if (Number.isNaN(allowed) && over <= 0) return ["", "Count the other side first."];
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
