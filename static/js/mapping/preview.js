// Previews a generated or imported map. An imported one is redrawn after each answer.
import { MapViewer } from "../map/viewer.js";

function follow(form, map) {
  const examples = JSON.parse(document.getElementById("examples").textContent);
  let asking;

  form.addEventListener("focusin", ({ target }) => map.mark("chosen", examples[target.name] ?? []));

  form.addEventListener("change", async ({ target }) => {
    if (!target.matches("select, [type=checkbox]")) return;
    asking?.abort();
    asking = new AbortController();
    const { signal } = asking;
    const body = new FormData(form);
    body.set("redraw", "yes");
    map.element.ariaBusy = "true";
    // If it fails, the old drawing stays faded until the next answer.
    const drawing = await fetch(form.action, { method: "POST", body, signal }).then((reply) => reply.text()).catch(() => "");
    const svg = new DOMParser().parseFromString(drawing, "text/html").querySelector(".map-sheet");
    if (!svg || signal.aborted) return;
    map.replace(svg);
    map.mark("chosen", examples[document.activeElement.name] ?? []);
    map.element.ariaBusy = "false";
  });
}

const element = document.querySelector(".map");
const map = element && new MapViewer(element);
const meanings = document.getElementById("meanings");
if (meanings) follow(meanings, map);
