// Asks before a form with data-confirm is sent, and keeps forms and htmx working when a sign-in
// runs out.
const SIGNED_OUT = `<p id="signed-out" class="note warn" role="alert">You are signed out, but what you
  typed is still on this page. <a href="/sign-in/" target="_blank">Sign in again in a new tab</a>, then
  come back here and carry on.</p>`;

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

const textOf = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

// A control's label and its value as a person reads them, or nothing if it was left empty.
function labelAndValue(control) {
  const label = textOf(control.labels?.[0]) || control.getAttribute("aria-label");
  if (!label || !control.name || control.disabled) return null;
  if (control.type === "radio" || control.type === "checkbox") {
    const question = textOf(control.closest("fieldset")?.querySelector("legend"));
    if (!control.checked) return null;
    return question ? [question, label] : [label, "Yes"];
  }
  if (!control.value || ["file", "submit"].includes(control.type)) return null;
  if (control.type === "password" || control.name.includes("password")) return null;
  const chosen = control.selectedOptions && [...control.selectedOptions].map(textOf).join(", ");
  return [label, chosen ?? control.value.slice(0, 5000)];
}

// If the sign-in has run out, club/unsent.py shows this description before it sends the form again.
window.addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  if (defaultPrevented || form.getAttribute("method") !== "post" || form.elements.as_shown) return;
  const description = JSON.stringify({
    page: document.title.split(" · ")[0],
    button: textOf(submitter),
    entered: [...form.elements].map(labelAndValue).filter(Boolean),
  });
  const attach = ({ formData }) => formData.set("as_shown", description);
  form.addEventListener("formdata", attach, { once: true });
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
