// Holds what was typed until the server has it, and sends it from whichever page is open.
//
// An entry is one part's text. Its `known` lists what this browser believes the server may hold for that part. The
// server takes the text only in place of one of those, so text that has waited cannot undo a later correction.

import { explainFailure } from "./failures.js";
import * as vault from "./vault.js";

const FRESH_MS = 5000, RETRY_MS = 4000, PATIENCE_MS = 15000;
const MOST_KNOWN = 6;
const notices = document.getElementById("unsent");
const { page, draft, course } = notices.dataset;
const token = notices.previousElementSibling.value;
const held = new Map(), watchers = [];
const typedHere = new WeakSet(), inVault = new WeakSet();
let sending = Promise.resolve();

const addressFor = (entry, ofQuestionZero) => ofQuestionZero.replace("/0/", `/${entry.question}/`);
const isFresh = (entry) => typedHere.has(entry) && Date.now() - entry.at < FRESH_MS;
const isCurrent = (entry) => held.get(entry.name) === entry;
const waiting = () => [...held.values()].filter((entry) => !entry.refusal);

// Each watcher is given an entry that has changed, with its `failure`, `refusal` or, once it is let go, the server's `reply`.
export const watch = (watcher) => watchers.push(watcher);
export const heldFor = (question, part) => held.get(`${question}/${part}`);

export function hold(typing) {
  const before = heldFor(typing.question, typing.part);
  const known = [...new Set(before && !before.refusal ? before.known : typing.known)];
  const entry = { ...typing, name: `${typing.question}/${typing.part}`, known, at: Date.now(), failure: before?.failure };
  typedHere.add(entry);
  return keep(entry);
}

// Its reply may be lost, so from now on the server may hold it. After a long outage the first and last are likeliest.
export function setOff({ known, text }) {
  if (!known.includes(text)) known.push(text);
  if (known.length > MOST_KNOWN) known.splice(MOST_KNOWN / 2, 1);
}

export async function release(entry, reply = {}) {
  if (!isCurrent(entry)) return;
  held.delete(entry.name);
  tell({ ...entry, reply, failure: "", refusal: "" });
  await vault.remove(entry);
}

// One request at a time, so that they arrive in order.
export function send() {
  return (sending = sending.then(async () => {
    for (const entries of byQuestion()) await deliver(entries);
  }));
}

async function keep(entry) {
  held.set(entry.name, entry);
  tell(entry);
  // Where room is short the text matters most. Without `known`, the student may be asked before it replaces anything.
  if ((await vault.store(entry)) || (await vault.store({ ...entry, known: [""] }))) inVault.add(entry);
}

function byQuestion() {
  const all = waiting();
  return [...new Set(all.map((entry) => entry.question))].map((id) => all.filter((entry) => entry.question === id));
}

async function deliver(entries, keepalive = false) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: token });
  for (const entry of entries) {
    body.append(entry.part, entry.text);
    for (const text of entry.known) body.append(`_known-${entry.part}`, text);
    if (entry.wantsReading) body.append("_read", entry.part);
    setOff(entry);
  }
  const options = { method: "POST", body, keepalive, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE_MS) };
  const reply = await fetch(addressFor(entries[0], draft), options).catch(() => null);
  const result = reply?.ok && (await reply.json().catch(() => null));
  const said = reply?.headers.get("Content-Type")?.startsWith("text/plain") && (await reply.text().catch(() => ""));
  for (const entry of entries.filter(isCurrent)) {
    if (result) await settle(entry, result);
    else if ([404, 409, 413, 422].includes(reply?.status)) await refuse(entry, said || "The question is no longer there.", { retry: "Send it again" });
    else fail(entry, explainFailure(reply?.status, said));
  }
}

function settle(entry, reply) {
  const { is_late, newer } = reply;
  if (!Object.hasOwn(newer, entry.part)) {
    return is_late && !isFresh(entry) ? refuse(entry, "It reached the server after the time had ended.") : release(entry, reply);
  }
  entry.known.push(newer[entry.part]);
  if (isFresh(entry) && isCurrent(entry)) return deliver([entry]);
  return refuse(entry, "The part has since been changed in another tab or on another device.", { retry: "Use this instead", newer: newer[entry.part] });
}

function refuse(entry, refusal, details) {
  if (!entry.text.trim()) return release(entry);
  return isCurrent(entry) && keep({ ...entry, ...details, refusal, failure: "", at: entry.at + 1 });
}

function fail(entry, failure) {
  const fate = inVault.has(entry) ? "It is kept in this browser, which will try again." : "This browser cannot keep it, so stay on this page while it tries again.";
  entry.failure = `${failure} ${fate}`;
  tell(entry);
}

// Takes over what other pages have left, and lets go of what they have sent. An open tab gets `grace` to send its own.
async function collect(grace = 0) {
  const mine = [...held.values()].filter((entry) => inVault.has(entry) && !isFresh(entry));
  const found = await vault.stored();
  if (!found) return;
  for (const entry of mine) if (!found.some(({ name }) => name === entry.name)) release(entry);
  for (const entry of found) {
    // A page that an LMS launched can reach only its own course.
    if ((course && entry.course !== course) || held.get(entry.name)?.at >= entry.at || Math.abs(Date.now() - entry.at) < grace) continue;
    entry.failure = "";
    setOff(entry);
    inVault.add(entry);
    held.set(entry.name, entry);
    tell(entry);
  }
}

function tell(entry) {
  for (const watcher of watchers) watcher(entry);
  const open = document.getElementById("draft")?.dataset.question; // its failures show beside its boxes
  const shown = [...held.values()].filter((each) => each.refusal || (each.failure && each.question !== open));
  const summary = JSON.stringify(shown.map(({ name, at, failure }) => [name, at, failure]));
  if (summary !== (notices.dataset.shown ?? "[]")) notices.replaceChildren(...shown.map(noticeOf));
  notices.dataset.shown = summary;
}

function noticeOf(entry) {
  const notice = document.getElementById("unsent-notice").content.firstElementChild.cloneNode(true);
  const [headline, link, reason, text, retry, dismiss] = notice.querySelectorAll("strong, a, span, .written, button");
  headline.textContent = entry.refusal ? "Not counted:" : "Not saved yet:";
  Object.assign(link, { textContent: entry.label, href: addressFor(entry, page) });
  reason.textContent = entry.refusal || entry.failure;
  text.textContent = entry.words || entry.text;
  Object.assign(retry, { textContent: entry.retry, hidden: !entry.retry });
  dismiss.hidden = !entry.refusal;
  retry.addEventListener("click", () => hold({ ...entry, refusal: "", retry: "" }).then(() => catchUp()));
  dismiss.addEventListener("click", () => release(entry));
  return notice;
}

const handIn = document.getElementById("hand-in");
let isHandingIn = false, isOutdated = false;
if (document.querySelector("[data-shows-drafts]")) watch((entry) => (isOutdated ||= Boolean(entry.reply?.receipt)));

async function catchUp(grace) {
  await collect(grace);
  await send();
  if (isOutdated && !waiting().length && !isHandingIn) location.reload();
}

// Nothing counts after the hand-in, so it waits until all that this browser holds for the exam has been taken.
handIn?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isHandingIn) return;
  isHandingIn = true;
  const seen = new Set([...held.values()].filter((entry) => entry.refusal));
  await collect();
  await send();
  const left = [...held.values()].filter((entry) => entry.set === handIn.dataset.set && !seen.has(entry));
  if (!left.length) return handIn.submit();
  isHandingIn = false;
  handIn.querySelector("[role=alert]").hidden = false;
});

const sendAtOnce = () => byQuestion().forEach((entries) => deliver(entries, true));
document.addEventListener("visibilitychange", () => document.hidden && sendAtOnce());
addEventListener("pagehide", sendAtOnce);
addEventListener("beforeunload", (event) => waiting().some((entry) => !inVault.has(entry)) && event.preventDefault());

async function keepTrying(grace) {
  await catchUp(grace);
  setTimeout(keepTrying, RETRY_MS, FRESH_MS);
}
document.addEventListener("DOMContentLoaded", () => keepTrying()); // once the page's own scripts are watching
