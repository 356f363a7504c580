// A button with data-copy copies the field that it names.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Browsers keep the clipboard API from plain HTTP, which is how a laptop in a park serves.
  const written = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = written || document.execCommand("copy") ? "Copied" : "Copy it by hand";
});
