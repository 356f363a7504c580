// Shows how far a form has got, since a large map takes a while to send, to read and to save.
function show(form, words, share) {
  const box = form.querySelector(".progress");
  if (!box) return;
  box.hidden = false;
  box.querySelector("span").textContent = words ?? box.dataset.working;
  const bar = box.querySelector("progress");
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

document.addEventListener("submit", ({ target }) => show(target));

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    if (loaded < total) show(elt, `Sending… ${Math.round((100 * loaded) / total)}%`, loaded / total);
  });
  xhr.upload.addEventListener("load", () => show(elt));
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => show(detail.elt, "That did not get through. Try again.", 0));
}

// The Back button can bring a page back as it was left.
window.addEventListener("pageshow", () => {
  for (const box of document.querySelectorAll(".progress")) box.hidden = true;
});
