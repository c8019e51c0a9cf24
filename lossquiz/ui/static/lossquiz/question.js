// Keeps typed answers through a reload or a new sign-in, and says so plainly when they could not be saved.

const SAVE_AFTER_MS = 800, RETRY_AFTER_MS = 4000;
const form = document.getElementById("answers");
const problem = document.getElementById("problem");
const draft = document.getElementById("draft");
const parts = [...form.querySelectorAll(".parts > li")].map((item) => ({ item, name: item.querySelector("[name]").name }));
const tabKey = (name) => `${location.pathname}${name}`;
// Not `form.elements[name]`, which a part named `length` or `item` would break.
const typed = (name) => new FormData(form).getAll(name).join(", ");
const everything = () => Object.fromEntries(parts.map(({ name }) => [name, typed(name)]));
let awaitingVerdict = false, saving = false, timer;
let onServer = everything();

// Feedback on an answer that has since been edited must not pass for feedback on the new one.
function markEdited() {
  for (const { item, name } of parts) {
    const edited = typed(name) !== (item.querySelector("[data-answer]")?.dataset.answer ?? "");
    item.classList.toggle("edited", edited);
    // The tab keeps only what the server lacks, so it cannot bring back something older.
    if (edited && typed(name) !== onServer[name]) sessionStorage.setItem(tabKey(name), typed(name));
    else sessionStorage.removeItem(tabKey(name));
  }
}

function restoreFromTab() {
  for (const { item, name } of parts) {
    const text = sessionStorage.getItem(tabKey(name));
    if (text === null) continue;
    for (const input of item.querySelectorAll("[name]")) {
      if (input.type === "radio" || input.type === "checkbox") input.checked = text.split(", ").includes(input.value);
      else input.value = text;
    }
    item.querySelector(".reading")?.replaceChildren();
  }
}

function saveSoon(wait) {
  if (draft) timer ??= setTimeout(saveDraft, wait);
}

// One save at a time, so that an older one cannot land last, unless the page is going away.
async function saveDraft(leaving = false) {
  clearTimeout(timer);
  timer = undefined;
  const sent = everything();
  // Only what changed here, so that an old tab does not wipe out what was typed in another.
  const changed = Object.entries(sent).filter(([name, text]) => text !== onServer[name]);
  if (!draft || !changed.length || (saving && !leaving)) return;
  saving = true;
  const reply = await fetch(draft.dataset.url, {
    method: "POST",
    body: new URLSearchParams([...changed, ["csrfmiddlewaretoken", typed("csrfmiddlewaretoken")]]),
    headers: { "HX-Request": "true" },
    keepalive: leaving,
    signal: AbortSignal.timeout(15000),
  }).catch(() => null);
  saving = false;
  const said = reply?.headers.get("Content-Type")?.startsWith("text/plain") ? await reply.text() : "";
  draft.classList.toggle("failed", !reply?.ok);
  draft.role = reply?.ok ? null : "alert";
  if (reply?.ok) {
    onServer = sent;
    draft.textContent = said;
    markEdited();
    saveSoon(SAVE_AFTER_MS);
  } else {
    draft.textContent = said || explainFailure(reply?.status, "Draft not saved", "Keep this page open; it will try again.");
    if (!said) saveSoon(RETRY_AFTER_MS);
  }
}

function explainFailure(status, what, remedy) {
  if (status === 401 || status === 403) return `${what}: you may have been signed out. Reload this page; what you typed will still be here.`;
  return `${what}: the server could not be reached, or could not take it. ${remedy}`;
}

form.addEventListener("input", () => {
  markEdited();
  if (draft && !draft.classList.contains("failed")) draft.textContent = "";
  if (document.getElementById("clock")?.classList.contains("ending")) saveDraft();
  saveSoon(SAVE_AFTER_MS);
});
document.addEventListener("visibilitychange", () => document.hidden && saveDraft(true));
addEventListener("pagehide", () => saveDraft(true));

// Leaving for another question is the moment at which a typed answer gets forgotten.
document.addEventListener("click", (event) => {
  const unsent = parts.some(({ item, name }) => item.classList.contains("edited") && typed(name).trim());
  const leaving = event.target.closest('a[href^="/"], .onward button');
  if (unsent && leaving && !confirm("You have answers that are not submitted. Leave them?")) event.preventDefault();
});

let submitted;
form.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.elt !== form) return;
  awaitingVerdict = true;
  submitted = everything();
});

form.addEventListener("htmx:afterRequest", ({ detail: { elt, successful, xhr } }) => {
  if (elt !== form) return;
  const said = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
  problem.textContent = successful ? "" : said || explainFailure(xhr.status, "Not saved", "Your answers are still here, so try Submit again.");
  problem.hidden = Boolean(successful);
  if (!successful) return;
  onServer = submitted;
  draft?.classList.remove("failed");
  draft?.replaceChildren();
  markEdited();
});

form.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id !== "status") return;
  markEdited();
  if (awaitingVerdict && !detail.target.querySelector("[hx-get]")) {
    awaitingVerdict = false;
    form.querySelector('[data-verdict="incorrect"], [data-verdict="invalid"]')?.scrollIntoView({ block: "nearest" });
  }
});

restoreFromTab();
markEdited();
saveSoon(0);

const statement = document.querySelector(".statement");
const keepInView = () => statement.classList.toggle("fits", statement.offsetHeight + 16 < innerHeight);
new ResizeObserver(keepInView).observe(statement);
addEventListener("resize", keepInView);
