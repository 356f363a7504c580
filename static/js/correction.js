// While a correction is replayed, shows how far it has got.
const form = document.querySelector("[data-progress]");
const panel = form.querySelector(".replaying");
const bar = panel.querySelector("progress");

async function poll() {
  const address = `${form.dataset.progress}?${new URLSearchParams({ once: form.elements.once.value })}`;
  const { done, total } = await fetch(address).then((answer) => answer.json(), () => ({}));
  if (total) bar.value = done / total;
  if (!panel.hidden) setTimeout(poll, 300);
}

form.addEventListener("submit", () => {
  panel.hidden = false;
  panel.scrollIntoView({ block: "nearest" });
  setTimeout(poll, 300);
});
addEventListener("pageshow", () => (panel.hidden = true));
