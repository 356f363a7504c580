// Filters the roster in the page, by what is typed or by a card held to the camera.
import { fold } from "./fold.js";
import { offerScanner } from "./scanner.js";

const find = document.getElementById("find");
const found = document.getElementById("found");
const walkUp = document.getElementById("walk-up");
const rows = () => [...document.querySelectorAll("#roster > li")];

function showOnly(wanted) {
  for (const row of rows()) row.hidden = !wanted(row);
  return rows().filter((row) => !row.hidden);
}

function search() {
  const words = fold(find.value).split(/\s+/);
  const { length } = showOnly((row) => words.every((word) => row.dataset.words.includes(word)));
  const typed = find.value.trim();
  if (!typed) found.textContent = "";
  else found.textContent = length ? `${length} found.` : "Nobody has that name. Add a walk-up:";
  walkUp.open = !length;
  walkUp.querySelector("[name=name]").value = typed.slice(0, 80);
}

function showCard(link) {
  const card = link.match(/\/card\/([\w-]+)/)?.[1] ?? "";
  const holds = (row) => row.dataset.cards.split(" ").some((start) => card.startsWith(start));
  const [row] = showOnly(holds);
  found.textContent = row ? "Card read." : "That is not a current card of this club. Search by name.";
  row?.querySelector("button")?.focus();
  return Boolean(row);
}

find.addEventListener("input", search);
if (find.value) search();
offerScanner(document.getElementById("scan"), document.getElementById("camera"), showCard, (fault) => {
  found.textContent = fault;
});
