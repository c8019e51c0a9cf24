// Keeps the page in step with the form. Every fit, curve and step is worked out by the server.

import { attachBoard } from "./board.js";
import { attachPlayer } from "./player.js";

const SETTLED_MS = 600;
const form = document.getElementById("choices");
const [results, summary, share, solver] = ["results", "summary", "share", "solver"].map((id) => document.getElementById(id));
const [board, player] = [attachBoard(form), attachPlayer(form)];
const folds = () => [...form.querySelectorAll(".worked details")];
const typedLoss = () => `${form.elements.model.value} ${form.elements.formula.value}`;
const requests = new WeakMap(); // what the form held when each was sent
let [isCurrent, wereOpen, settling, changes, unsolved] = [true, [], 0, 0, ""];

// A link holds only the columns in use, so the tab's own history keeps the whole form for a reload.
const kept = () => [...form.elements].filter((box) => box.name && !box.closest("#source") || box.name === "readings");
const isTick = (box) => box.type === "checkbox" || box.type === "radio";
const keep = () => history.replaceState({ form: kept().map((box) => (isTick(box) ? box.checked : box.value)) }, "");

function showLink() {
  const heading = summary.querySelector("[data-link]");
  const link = heading?.dataset.link ?? "";
  const query = link && new URL(link).search;
  share.hidden = !link;
  share.querySelector("input").value = link;
  share.querySelector("button").textContent = "Copy";
  history.replaceState(null, "", location.pathname + query);
  keep();
  if (query) document.getElementById("change")?.setAttribute("href", link);
  const fits = [...form.querySelectorAll("#scores tbody th")].map((cell) => `${cell.firstChild.data}: ${cell.lastChild.textContent}`);
  document.getElementById("announcement").textContent = [heading?.querySelector("h2").textContent, ...fits].join(". ");
}

// The solver is slow, so it is asked about a typed loss only once the page is at rest, and not again if it gave up.
function onceAtRest() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    if (board.isMoving() || results.matches(".htmx-request")) return onceAtRest();
    showLink();
    if (solver.matches(".htmx-request")) return onceAtRest();
    if (results.querySelector('[data-solve="soon"]') && unsolved !== typedLoss()) htmx.trigger(solver, "solve");
  }, SETTLED_MS);
}

for (const change of ["input", "moved", "submit"]) {
  form.addEventListener(change, () => {
    clearTimeout(settling);
    changes += 1;
  });
}
form.addEventListener("input", ({ target }) => {
  // Whatever became of a file, typing in the box takes its place.
  if (target.name === "readings") form.elements.file.value = "";
  keep();
});
results.addEventListener("click", (event) => {
  if (!event.target.matches("[data-solve]")) return;
  event.preventDefault();
  htmx.trigger(solver, "solve");
});
// On a narrow screen the results are above the form.
form.addEventListener("submit", () => summary.scrollIntoView({ block: "nearest" }));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.triggeringEvent?.detail?.isBrief) detail.path = form.dataset.brief;
  requests.set(detail, { readings: form.elements.readings.value, loss: typedLoss(), changes });
});
results.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const [{ elt, path }, request] = [detail.requestConfig, requests.get(detail.requestConfig)];
  if (path === form.dataset.brief) detail.swapOverride = "none";
  if (elt === solver && detail.serverResponse.includes(" data-unsolved>")) unsolved = request.loss;
  if (elt === solver && request.changes !== changes) detail.shouldSwap = false;
  wereOpen = folds().map((fold) => fold.open);
  isCurrent = request.readings === form.elements.readings.value; // before a file's table lands in the box
});
results.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (folds().length === wereOpen.length) folds().forEach((fold, place) => (fold.open = wereOpen[place]));
  if (summary.querySelector("[data-undecided]")) form.querySelector("#settings details").open = true;
  const isMoving = detail.requestConfig.triggeringEvent?.type === "moved";
  board.update(isCurrent);
  player.update(!isMoving);
  if (!isMoving) showLink(); // browsers limit how often the address may change
  if (isMoving || results.querySelector('[data-solve="soon"]')) onceAtRest();
});

addEventListener("load", () => {
  if (history.state?.form?.length !== kept().length) return results.querySelector('[data-solve="soon"]') && onceAtRest();
  kept().forEach((box, place) => (box[isTick(box) ? "checked" : "value"] = history.state.form[place]));
  const settings = form.querySelector("#settings details");
  settings.open = [...settings.querySelectorAll("[name]")].some((box) => box.value);
  htmx.trigger(form, "again");
});

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  form.addEventListener(failure, ({ detail }) => {
    const cause = detail.xhr.status === 429 ? "The site is busy, and these fits take a lot of calculation." : "The results could not be fetched.";
    const notice = `${cause} Your readings are still here: press Fit to try again.`;
    summary.innerHTML = `<p class="notice error" role="alert">${notice}</p>`;
  });
}
