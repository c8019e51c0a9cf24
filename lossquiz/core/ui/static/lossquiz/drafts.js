// Saves a question's boxes as a draft, and says beside them how that went.

import { fill, form, parts, submitted, typed } from "./question.js";
import { heldFor, hold, release, send, setOff, watch } from "./unsent.js";

const SAVE_AFTER_MS = 800;
const SHORT = 200; // characters. A longer text may be slow to read, which must never hold up its saving
const status = document.getElementById("draft");
const { question, set, course, title } = status.dataset;
// What each box held when this script last looked.
const shown = new Map(parts.map((part) => [part, form.querySelector(`[name="_was-${part.name}"]`)?.value ?? ""]));
const entries = () => parts.map(({ name }) => heldFor(question, name)).filter(Boolean);
const late = new Map();
let timer, submitting = [];

function show(part, text) {
  fill(part, text);
  shown.set(part, text);
}

function noteTyping() {
  for (const [index, part] of parts.entries()) {
    const [text, before] = [typed(part), shown.get(part)];
    if (text === before) continue;
    shown.set(part, text);
    part.item.querySelector(".standing")?.remove();
    const words = [...part.item.querySelectorAll(".option:has(:checked)")].map((option) => option.textContent.trim()).join("; ");
    const label = `${title}, part (${String.fromCharCode(97 + index)})`;
    hold({ course, set, question, part: part.name, label, text, words, known: [before, submitted(part)] });
    if (document.getElementById("clock")?.classList.contains("ending")) save();
    timer ??= setTimeout(save, SAVE_AFTER_MS);
  }
}

function save() {
  clearTimeout(timer);
  timer = undefined;
  send();
}

watch((entry) => {
  const part = entry.question === question && parts.find(({ name }) => name === entry.part);
  if (!part) return;
  if (!entry.reply) show(part, entry.refusal ? (entry.newer ?? typed(part)) : entry.text);
  const failed = entries().find((each) => each.failure || each.refusal);
  const said = failed ? `Draft not saved. ${failed.failure || failed.refusal}` : entries().length ? "" : (entry.reply?.receipt ?? "");
  if (status.textContent !== said) status.textContent = said;
  status.classList.toggle("failed", Boolean(failed));
  status.role = failed ? "alert" : null;
  if (entry.reply?.answered) document.querySelector("#answered strong")?.replaceChildren(entry.reply.answered);
  const reading = entry.reply?.readings?.[part.name];
  if (reading !== undefined && entry.text === typed(part)) document.getElementById(`reading-${part.name}`).innerHTML = reading;
  if (entry.reply?.is_late) late.set(part, entry);
  else late.delete(part);
});

// A box's preview goes with its draft, where one is still to be sent, which halves an exam's requests.
form.addEventListener("htmx:confirm", (event) => {
  const { elt, path } = event.detail, entry = heldFor(question, elt.name);
  const isUnsent = entry && timer !== undefined && !entry.known.includes(entry.text) && !entry.failure && !entry.refusal;
  if (!isUnsent || !path.endsWith(`preview/${elt.name}/`) || entry.text.length > SHORT) return;
  event.preventDefault();
  htmx.trigger(elt, "htmx:abort"); // an earlier preview must not arrive after this one
  entry.wantsReading = true;
  save();
});

// The server leaves out a box whose part has been changed to something else than what is `_known` here.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt !== form) return;
  submitting = [];
  for (const part of parts) {
    const entry = heldFor(question, part.name), isTouched = entry?.text === typed(part);
    detail.formData.delete(`_was-${part.name}`);
    for (const text of isTouched ? entry.known : [typed(part)]) detail.formData.append(`_known-${part.name}`, text);
    if (isTouched && entry.text.trim()) submitting.push(entry);
  }
  submitting.forEach(setOff);
});

form.addEventListener("htmx:afterRequest", ({ detail: { elt, successful } }) => {
  if (elt !== form || !successful) return;
  const insisting = [];
  for (const notice of form.querySelectorAll("#overtaken [data-part]")) {
    const { part, newerAnswer } = notice.dataset, entry = heldFor(question, part);
    if (entry) notice.remove();
    else show(parts.find(({ name }) => name === part), newerAnswer);
    // It was typed here and submitted, so it is meant to replace whatever is there.
    if (submitting.includes(entry) && !entry.known.includes(newerAnswer)) {
      entry.known.push(newerAnswer);
      insisting.push(entry);
    }
  }
  for (const entry of submitting) if (!insisting.includes(entry)) release(entry);
  if (!entries().length) status.replaceChildren();
  if (insisting.length) setTimeout(() => form.requestSubmit());
});

// What was typed after the end is a new answer once the student has been given more time.
document.addEventListener("clock:resumed", () => {
  for (const entry of [...late.values()]) hold({ ...entry, reply: undefined });
  save();
});

form.addEventListener("input", noteTyping);
noteTyping();
