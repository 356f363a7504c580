// A checkbox that ticks or clears every other checkbox in its form.
for (const all of document.querySelectorAll("[data-tick-all]")) {
  all.closest("label").hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll("[type=checkbox]")) box.checked = all.checked;
  });
}
