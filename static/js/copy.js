// A button with data-copy copies the field that it names.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API is unavailable over plain HTTP, which a laptop host uses.
  const written = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = written || document.execCommand("copy") ? "Copied" : "Copy it by hand";
});
