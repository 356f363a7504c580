// The slider: it fetches each event's gazette, and keeps the map's view where it was.
import { MapViewer } from "./map/viewer.js";

const PACE = 1100;
const controls = document.querySelector(".slider");
const [play, slider, label] = controls.children;
const frame = document.querySelector(".map");
const map = frame && new MapViewer(frame);
let asking = null;
let timer = 0;

async function show(turn) {
  slider.value = turn;
  label.value = `${turn} of ${slider.max}`;
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  const address = `${controls.dataset.url}${turn}/`;
  const page = document.createElement("template");
  try {
    const answer = await fetch(address, { signal, headers: { "HX-Request": "true" } });
    if (answer.redirected || !answer.ok) return location.assign(address);
    page.innerHTML = await answer.text();
  } catch {
    if (!signal.aborted) label.value = "No signal";
    return stop();
  }
  const sheet = page.content.querySelector(".map-sheet");
  if (sheet) map?.replace(sheet);
  for (const part of page.content.querySelectorAll("[data-swapped]")) {
    document.getElementById(part.id).replaceWith(part);
  }
  history.replaceState(null, "", address);
}

/** Where most happened: the `part` of the map as a view box, and the marked `hexes` in it. */
function busiest() {
  return document.querySelector("#map-key").dataset;
}

function printBusiestPart() {
  const { part } = busiest();
  if (!map || !part) return;
  const { sheet } = map;
  const whole = sheet.getAttribute("viewBox");
  sheet.setAttribute("viewBox", part);
  addEventListener("afterprint", () => sheet.setAttribute("viewBox", whole), { once: true });
}

function stop() {
  clearTimeout(timer);
  timer = 0;
  play.textContent = "Play";
}

function playFrom(turn) {
  play.textContent = "Pause";
  const mine = setTimeout(async () => {
    await show(turn);
    if (timer !== mine) return;
    if (turn < Number(slider.max)) playFrom(turn + 1);
    else stop();
  }, timer ? PACE : 0);
  timer = mine;
}

function showBusiestPart() {
  const { part, hexes } = busiest();
  if (hexes && part !== map.sheet.getAttribute("viewBox")) map.show(hexes.split(" "), 0.5);
}

showBusiestPart();
addEventListener("beforeprint", printBusiestPart);
play.addEventListener("click", () => {
  if (timer) stop();
  else playFrom(slider.value === slider.max ? Number(slider.min) : Number(slider.value) + 1);
});
slider.addEventListener("input", () => {
  stop();
  show(Number(slider.value));
});
