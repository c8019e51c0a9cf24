// Keeps typed answers through a reload or a new sign-in, and says so plainly when they could not be saved.

const form = document.getElementById("answers");
const problem = document.getElementById("problem");
const parts = [...form.querySelectorAll(".parts > li")].map((item) => ({ item, name: item.querySelector("[name]").name }));
const draftKey = (name) => `${location.pathname}${name}`;
// Not `form.elements[name]`, which a part named `length` or `item` would break.
const typed = (name) => new FormData(form).getAll(name).join(", ");
let awaitingVerdict = false;

// Feedback on an answer that has since been edited must not pass for feedback on the new one.
function markEdited() {
  for (const { item, name } of parts) {
    const edited = typed(name) !== (item.querySelector("[data-answer]")?.dataset.answer ?? "");
    item.classList.toggle("edited", edited);
    if (edited) sessionStorage.setItem(draftKey(name), typed(name));
    else sessionStorage.removeItem(draftKey(name));
  }
}

function restoreDrafts() {
  for (const { item, name } of parts) {
    const draft = sessionStorage.getItem(draftKey(name));
    if (draft === null) continue;
    for (const input of item.querySelectorAll("[name]")) {
      if (input.type === "text") input.value = draft;
      else input.checked = draft.split(", ").includes(input.value);
    }
    item.querySelector(".reading")?.replaceChildren();
  }
  markEdited();
}

function explainFailure(xhr) {
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText;
  if (xhr.status === 401 || xhr.status === 403) {
    return "Not saved: you may have been signed out. Reload this page; what you typed will still be here.";
  }
  return "Not saved: the server could not take your answers. They are still here, so try Submit again.";
}

form.addEventListener("input", markEdited);

// Leaving for another question is the moment at which a typed answer gets forgotten.
document.addEventListener("click", (event) => {
  const unsent = parts.some(({ item, name }) => item.classList.contains("edited") && typed(name).trim());
  const leaving = event.target.closest('a[href^="/"], .onward button');
  if (unsent && leaving && !confirm("You have answers that are not submitted. Leave them?")) event.preventDefault();
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt !== form) return;
  problem.textContent = detail.successful ? "" : explainFailure(detail.xhr);
  problem.hidden = Boolean(detail.successful);
});

form.addEventListener("htmx:beforeRequest", ({ detail }) => {
  awaitingVerdict ||= detail.elt === form;
});

form.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id !== "status") return;
  markEdited();
  if (awaitingVerdict && !detail.target.querySelector("[hx-get]")) {
    awaitingVerdict = false;
    form.querySelector('[data-verdict="incorrect"], [data-verdict="invalid"]')?.scrollIntoView({ block: "nearest" });
  }
});

restoreDrafts();

const statement = document.querySelector(".statement");
const keepInView = () => statement.classList.toggle("fits", statement.offsetHeight + 16 < innerHeight);
new ResizeObserver(keepInView).observe(statement);
addEventListener("resize", keepInView);
