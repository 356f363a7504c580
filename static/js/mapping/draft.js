// Keeps an unsaved painting on this device, and brings it back when the painter is next opened.
import { draft, keepDraft } from "../drafts.js";
import { count } from "../field/words.js";

const NAME = "painting";
const PAUSE_MS = 300;

/** Call it once `canvas.onChange` is set. `say(words)` tells what was brought back. */
export function keepDraftOf(canvas, say) {
  const { onChange } = canvas;
  let timer = 0;

  function keep() {
    const edits = canvas.edits();
    const painting = { edits, originals: canvas.originals(), bounds: canvas.bounds };
    keepDraft(NAME, Object.keys(edits).length ? painting : null);
  }

  canvas.onChange = (hexes) => {
    onChange(hexes);
    clearTimeout(timer);
    timer = setTimeout(keep, PAUSE_MS);
  };

  // The site answers a saved map with a redirect.
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (!detail.xhr.getResponseHeader("HX-Redirect")) return;
    clearTimeout(timer);
    keepDraft(NAME, null);
  });

  const kept = draft(NAME);
  if (!kept) return;
  const leftOut = canvas.restore(kept).length;
  const restored = Object.keys(canvas.edits()).length;
  keep();
  const words = [
    restored && `Your unsaved painting of ${count(restored, "hex", "hexes")} is back. Undo discards it.`,
    leftOut && `${count(leftOut, "hex was", "hexes were")} left out of your draft, because the map has changed there.`,
  ].filter(Boolean);
  if (words.length) say(words.join(" "));
}
