// A question's boxes: which have been edited, and a plain word when they could not be submitted.

import { explainFailure } from "./failures.js";

export const form = document.getElementById("answers");
export const parts = [...form.querySelectorAll(".parts > li")].map((item) => ({ item, name: item.querySelector("[name]").name }));
// Not `form.elements[name]`, which a part named `length` or `item` would break.
export const typed = ({ name }) => new FormData(form).getAll(name).join(", ");
export const submitted = ({ item }) => item.querySelector("[data-answer]")?.dataset.answer ?? "";
const problem = document.getElementById("problem");
let awaitingVerdict = false;

export function fill(part, text) {
  if (text === typed(part)) return;
  for (const input of part.item.querySelectorAll("[name]")) {
    if (input.type === "radio" || input.type === "checkbox") input.checked = text.split(", ").includes(input.value);
    else input.value = text;
    input.dispatchEvent(new Event("input")); // for its reading and its widget; the form does not hear it
  }
  markEdited();
}

// Feedback on an answer that has since been edited must not pass for feedback on the new one.
function markEdited() {
  for (const part of parts) part.item.classList.toggle("edited", typed(part) !== submitted(part));
}

form.addEventListener("input", markEdited);

// Leaving for another question is the moment at which a typed answer gets forgotten.
document.addEventListener("click", (event) => {
  const unsent = parts.some((part) => part.item.classList.contains("edited") && typed(part).trim());
  const leaving = event.target.closest('a[href^="/"], .onward button') && !("draftsCount" in form.dataset);
  if (unsent && leaving && !confirm("You have answers that are not submitted. Leave them?")) event.preventDefault();
});

form.addEventListener("htmx:beforeRequest", ({ detail }) => (awaitingVerdict ||= detail.elt === form));

form.addEventListener("htmx:afterRequest", ({ detail: { elt, successful, xhr } }) => {
  if (elt !== form) return;
  const said = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
  // With no reply, the answers may have arrived all the same.
  const outcome = xhr.status ? "Not saved." : "Not saved, as far as this page can tell.";
  problem.textContent = successful ? "" : said || `${outcome} ${explainFailure(xhr.status)} Your answers are still here, so submit them again.`;
  problem.hidden = Boolean(successful);
});

form.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id !== "status") return;
  markEdited();
  if (awaitingVerdict && !detail.target.querySelector("[hx-get]")) {
    awaitingVerdict = false;
    form.querySelector('[data-verdict="incorrect"], [data-verdict="invalid"]')?.scrollIntoView({ block: "nearest" });
  }
});

markEdited();

// A hint takes the focus from the button that it replaces, but never from a box in which typing has gone on.
document.getElementById("hints").addEventListener("htmx:afterSwap", ({ currentTarget: hints }) => {
  if (document.activeElement === document.body) [...hints.querySelectorAll(".hint")].at(-1)?.focus();
});

const statement = document.querySelector(".statement");
const keepInView = () => statement.classList.toggle("fits", statement.offsetHeight + 16 < innerHeight);
new ResizeObserver(keepInView).observe(statement);
addEventListener("resize", keepInView);
