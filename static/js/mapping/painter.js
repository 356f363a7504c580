// The painter's controls. Nothing reaches the server until the map is saved.
import { hexName, position } from "../map/geometry.js";
import { MapViewer } from "../map/viewer.js";
import { Canvas, LABEL, REGION, TERRAIN } from "./canvas.js";
import { keepDraftOf } from "./draft.js";
import { Sheet } from "./sheet.js";
import { traceOn } from "./tracing.js";

const byId = (id) => document.getElementById(id);
const given = JSON.parse(byId("canvas").textContent);
const canvas = new Canvas(given);
const sheet = new Sheet(document.querySelector(".map-sheet"), canvas);
const map = new MapViewer(document.querySelector(".map"));
const tools = byId("tools").elements;
let lastBrushed = null;
let leaving = false;

function say(words) {
  byId("status").textContent = words;
}

function showState() {
  const { left, top, right, bottom } = canvas.bounds;
  const changed = Object.keys(canvas.edits()).length;
  const unsaved = changed ? `${changed.toLocaleString("en")} ${changed === 1 ? "hex" : "hexes"} changed, unsaved.` : "No changes yet.";
  say(`${hexName(left, top)} to ${hexName(right, bottom)}. ${unsaved}`);
  byId("undo").disabled = !canvas.canUndo;
  byId("redo").disabled = !canvas.canRedo;
}

function showTools() {
  for (const field of document.querySelectorAll("[data-for]")) field.hidden = field.dataset.for !== tools.paint.value;
  map.brush = ["0", "1"].includes(tools.tool.value) && tools.paint.value !== "label";
  map.element.classList.toggle("brushing", map.brush);
}

function paintAt(hexes) {
  const paint = tools.paint.value;
  if (paint === "label") return canvas.paint(hexes, LABEL, tools.label.value.trim());
  const [part, value] = paint === "region" ? [REGION, tools.region.value.trim()] : [TERRAIN, paint];
  const reach = { fill: (hex) => canvas.patch(hex, part), 1: (hex) => [hex, ...canvas.around(hex)] }[tools.tool.value];
  canvas.paint(reach ? hexes.flatMap(reach) : hexes, part, value);
}

function dab(hex) {
  canvas.endStroke();
  paintAt([hex]);
  canvas.endStroke();
}

/** The hexes between two pointer events, which a fast drag would otherwise skip. */
function between(from, to) {
  const [[ax, ay], [bx, by]] = [from, to].map((hex) => canvas.layout.centre(hex));
  const steps = Math.ceil(Math.hypot(bx - ax, by - ay) / 50) || 1;
  const way = Array.from({ length: steps }, (_, n) => (n + 1) / steps);
  const hexes = way.map((share) => canvas.layout.hexAt(ax + (bx - ax) * share, ay + (by - ay) * share));
  return hexes.filter((hex) => canvas.holds(position(hex)));
}

canvas.onChange = (hexes) => {
  if (sheet.draw(hexes)) {
    map.replace(sheet.svg);
    map.fit();
  }
  showState();
};

map.window.addEventListener("pointerdown", () => {
  canvas.endStroke();
  lastBrushed = null;
});

map.element.addEventListener("map:brush", ({ detail: { hex } }) => {
  paintAt(between(lastBrushed ?? hex, hex));
  lastBrushed = hex;
});

map.element.addEventListener("map:tap", ({ detail: { hex } }) => {
  if (tools.tool.value !== "move") return dab(hex);
  say(`${hex}: ${canvas.cells.get(hex)?.filter(Boolean).join(", ") ?? "no hex"}.`);
});

byId("tools").addEventListener("change", showTools);

byId("tools").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!tools.at.value.trim()) tools.at.focus();
  const place = position(tools.at.value);
  if (!place || !canvas.holds(place)) return say("Name a hex of this map, like C5, 0305 or 3,5.");
  dab(hexName(...place));
  map.reveal(hexName(...place));
  // Enter in any field submits this form, so a hex that was left here would be painted again.
  tools.at.value = "";
});

byId("grow").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!canvas.grow(event.submitter.value, event.target.elements.lines.valueAsNumber, given.mostHexes)) {
    say(`A map holds at most ${given.mostHexes.toLocaleString("en")} hexes.`);
  }
});

byId("show-features").addEventListener("change", ({ target }) => {
  sheet.features.setAttribute("display", target.checked ? "inline" : "none");
});

byId("undo").addEventListener("click", () => canvas.undo());
byId("redo").addEventListener("click", () => canvas.redo());

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=radio], [type=range])");
  const key = event.key.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) canvas.redo();
  else canvas.undo();
});

// Only the form is sent and swapped, so that a refusal leaves the painting and its history alone.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "save") return;
  detail.parameters.edits = JSON.stringify(canvas.edits());
  detail.parameters.originals = JSON.stringify(canvas.originals());
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  leaving = Boolean(detail.xhr.getResponseHeader("HX-Redirect"));
});

window.addEventListener("beforeunload", (event) => {
  if (!leaving && Object.keys(canvas.edits()).length) event.preventDefault();
});

if (location.hash === "#region") tools.paint.value = "region";
traceOn(sheet);
showTools();
showState();
keepDraftOf(canvas, say);
