// The map page: a tap fetches that hex's panel, and the URL is updated so that it can be shared.
import { MapViewer } from "./viewer.js";

const stage = document.querySelector(".map-stage");
const tools = stage.querySelector("form");
const panel = document.querySelector("#hex-panel");
const contents = panel.lastElementChild;
const map = new MapViewer(stage.querySelector(".map"));
let asking = null;

const hexes = (text) => text?.split(" ").filter(Boolean) ?? [];

function query() {
  const fields = [...new FormData(tools)].filter(([name, value]) => value || name === "country");
  return `?${new URLSearchParams(fields)}`;
}

/** Marks the hex and the route that the panel describes. */
function markPanel() {
  const { hex, route } = (!panel.hidden && contents.querySelector("[data-hex]")?.dataset) || {};
  map.mark("chosen", hexes(hex));
  map.trace("route-halo", hexes(route));
  map.trace("route", hexes(route));
  // On a phone the panel is a sheet, which covers the foot of the map.
  const isSheet = !panel.hidden && getComputedStyle(panel).position === "fixed";
  const overlap = map.element.getBoundingClientRect().bottom - panel.getBoundingClientRect().top;
  map.covered = isSheet ? Math.max(0, overlap) : 0;
  if (hex) map.reveal(hex);
  return [...hexes(route), ...hexes(hex)];
}

async function open(at) {
  tools.elements.at.value = at;
  history.replaceState(null, "", query());
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  panel.setAttribute("aria-busy", "true");
  try {
    const answer = await fetch(panel.dataset.url + query(), { signal, headers: { "HX-Request": "true" } });
    if (answer.redirected || answer.status === 403) return location.reload();
    if (answer.status >= 500) throw new Error(answer.statusText);
    contents.innerHTML = await answer.text();
  } catch {
    if (signal.aborted) return;
    contents.textContent = `${at} could not be fetched. Check your signal, and tap it again.`;
  }
  panel.removeAttribute("aria-busy");
  panel.hidden = false;
  panel.scrollTop = panel.parentElement.scrollTop = 0;
  markPanel();
}

function close() {
  asking?.abort();
  if (panel.contains(document.activeElement)) map.window.focus();
  panel.hidden = true;
  tools.elements.at.value = "";
  history.replaceState(null, "", query());
  markPanel();
}

stage.addEventListener("map:tap", ({ detail }) => {
  map.mark("chosen", [detail.hex]);
  open(detail.hex);
});
panel.querySelector(".map-close").addEventListener("click", close);
stage.addEventListener("keydown", ({ key }) => key === "Escape" && close());
tools.addEventListener("change", ({ target }) => target.matches("select") && tools.submit());
tools.addEventListener("submit", async (event) => {
  if (!tools.elements.at.value.trim()) return;
  event.preventDefault();
  await open(tools.elements.at.value);
  map.show(markPanel(), 0.9);
});

const chosen = markPanel();
if (chosen.length) map.show(chosen, 0.9);
else if (map.isSmall) map.show(hexes(stage.dataset.around), 0.6);
