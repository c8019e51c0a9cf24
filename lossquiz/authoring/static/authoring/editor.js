// The form saves itself with each preview. This says so, marks the boxes at fault, and guards what is not saved yet.

const form = document.getElementById("editor");
const saving = document.getElementById("saving");
const seed = document.getElementById("seed");
const RETRY_MS = 5000, DERIVING_MS = 700, MOST_BYTES = 10 * 2 ** 20;
let typed = 0, sent = 0, saved = 0, typedAtButton, timer, atFault = new Set();

function askAgainIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => htmx.trigger(form, "again"), milliseconds);
}

function awaitDerivation() {
  if (form.querySelector("[data-deriving]")) askAgainIn(DERIVING_MS);
}

function unfold(place) {
  for (let fold = place?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

function markFaults() {
  const known = atFault;
  atFault = new Set([...form.querySelectorAll(".faults a")].map((link) => link.hash.slice(1)));
  // Only a new fault opens its fold, so one that was closed on purpose stays closed.
  for (const id of atFault) if (!known.has(id)) unfold(document.getElementById(id));
  for (const box of form.querySelectorAll("[aria-invalid]")) box.removeAttribute("aria-invalid");
  for (const note of form.querySelectorAll(".errorlist")) note.remove();
  for (const link of form.querySelectorAll(".faults a")) {
    const box = document.getElementById(link.hash.slice(1));
    if (!box?.matches("input, select, textarea")) continue;
    box.setAttribute("aria-invalid", "true");
    const note = link.nextElementSibling.cloneNode(true);
    note.className = "errorlist";
    box.after(note);
  }
}

form.addEventListener("click", ({ target }) => {
  if (target.matches(".faults a")) unfold(document.getElementById(target.hash.slice(1)));
});
form.addEventListener("formdata", ({ formData }) => {
  for (const fold of form.querySelectorAll(".fold[open]")) formData.append("open", fold.id);
});
form.addEventListener("input", ({ target }) => {
  form.querySelector(`[data-from="${target.id}"]`)?.replaceChildren(target.value);
  typed += 1;
  saving.textContent = "Saving…";
});
// Only looking must not count as an edit, which would lock out somebody else who is typing.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!typed) detail.parameters.untouched = "yes";
});
form.addEventListener("htmx:beforeRequest", (event) => {
  if (typed === typedAtButton) event.preventDefault(); // the button took it all along
  else sent = typed;
});
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (typed === typedAtButton) return;
  if (!detail.successful) {
    const isSignedOut = [401, 403].includes(detail.xhr.status);
    saving.textContent = isSignedOut ? "Not saved. Copy your edits, and sign in again." : "Not saved. Trying again…";
    if (!isSignedOut) askAgainIn(RETRY_MS);
    return;
  }
  markFaults();
  awaitDerivation();
  const isRefused = form.querySelector("[data-unsaved]");
  if (!isRefused) saved = sent;
  if (typed && sent === typed) saving.textContent = isRefused ? "Not saved" : "Draft saved";
});
form.addEventListener("submit", () => (saved = typedAtButton = typed));
// A file is sent as soon as it is chosen. One that the server would refuse unread would take the edits with it.
form.addEventListener("change", ({ target }) => {
  if (!target.files?.length) return;
  target.setCustomValidity(target.files[0].size > MOST_BYTES ? "A file may have 10 MB at most." : "");
  if (target.reportValidity()) target.nextElementSibling.click();
  else target.value = "";
});
// Back shows a stored copy of the page, from before the draft last changed.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") location.reload();
});
addEventListener("beforeunload", (event) => saved < typed && event.preventDefault());

document.getElementById("next").addEventListener("click", (event) => {
  event.preventDefault();
  seed.stepUp();
  htmx.trigger(form, "again");
});
markFaults();
awaitDerivation();
