// Points the link, the card and "Wear it" at the pieces that are ticked, without waiting for the
// site to answer, and keeps the wearer when the page is loaded again.
const builder = document.getElementById("builder");
const wear = document.getElementById("wear");
const copy = document.querySelector("[data-copy]");
const KEPT_ON_LOADING = ["height", "frame", "endurance", "move", "carried", "wearer", "second"];

function withSuit(address) {
  const url = new URL(address);
  const fields = [...new FormData(builder)];
  url.search = new URLSearchParams(fields.filter(([name, value]) => value && name !== "wearer"));
  return url;
}

builder.addEventListener("change", () => {
  const link = document.getElementById("link");
  const card = document.getElementById("card");
  link.value = withSuit(link.value);
  card.href = withSuit(card.href);
  copy.textContent = "Copy";
});

wear?.addEventListener("submit", () => {
  wear.action = withSuit(wear.action);
});

builder.addEventListener("formdata", ({ formData }) => {
  if (wear?.elements.wearer.value) formData.set("wearer", wear.elements.wearer.value);
});

document.getElementById("load").addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of new FormData(builder)) {
    if (value && KEPT_ON_LOADING.includes(name)) formData.set(name, value);
  }
});
