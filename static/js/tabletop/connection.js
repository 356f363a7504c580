// When the part of a page marked data-live cannot reach the site, this says so and hides the
// figures that are now out of date. It asks again when the connection is back.
const live = document.querySelector("[data-live]");
const note = document.getElementById("no-connection");

function retry() {
  if (!note.hidden) live.dispatchEvent(new Event("retry"));
}

function showFailure(failed) {
  note.hidden = !failed;
  document.body.classList.toggle("out-of-date", failed);
}

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  live.addEventListener(failure, () => showFailure(true));
}
live.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) showFailure(false);
});
note.querySelector("button").addEventListener("click", retry);
window.addEventListener("online", retry);
