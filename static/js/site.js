// Closes the menu on Escape or a tap outside it, asks before a form with data-confirm is sent, and
// keeps htmx working when a sign-in runs out.
const SIGNED_OUT = `<p id="signed-out" class="note warn" role="alert">You are signed out, but what you
  typed is still on this page. <a href="/sign-in/" target="_blank">Sign in again in a new tab</a>, then
  come back here and carry on.</p>`;

const menu = document.querySelector(".menu");

document.addEventListener("click", (event) => {
  if (menu?.open && !menu.contains(event.target)) menu.open = false;
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && menu?.open) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

// Signing in again, in any tab, changes the CSRF token that this page was drawn with.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token && detail.verb !== "get") detail.formData.set("csrfmiddlewaretoken", token);
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  const note = document.getElementById("signed-out");
  if (detail.xhr.status !== 401) note?.remove();
  else if (!note) document.getElementById("content").insertAdjacentHTML("afterbegin", SIGNED_OUT);
});
