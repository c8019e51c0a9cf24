// Marking from the keyboard, with a running total. The form works without it.

const form = document.getElementById("mark");
const items = [...form.querySelectorAll("[data-points]")];
const none = form.querySelector('[value="none"]'), percent = form.querySelector("[name=percent]");
const usesKeys = document.querySelector("#keys input");
const shown = (points) => String(Number(points.toFixed(2)));

function showTotal() {
  const worth = Number(form.dataset.worth), ticked = items.filter((item) => item.checked);
  const sum = ticked.reduce((sum, item) => sum + Number(item.dataset.points), "startsFull" in form.dataset ? worth : 0);
  const points = percent.value ? (worth * percent.value) / 100 : sum;
  const isMarked = percent.value || ticked.length || none?.checked;
  form.querySelector("output").textContent = isMarked ? `${shown(Math.min(Math.max(points, 0), worth))} of ${shown(worth)} points` : "";
}

// Items, no item and a per cent each take the others' place.
form.addEventListener("input", ({ target }) => {
  if (target.name === "rubric") percent.value = "";
  if (target === percent || target === none) items.forEach((item) => (item.checked = false));
  if (none && (target === percent || items.includes(target))) none.checked = false;
  showTotal();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Enter" && target.matches("#new-item input")) {
    event.preventDefault();
    return form.requestSubmit(form.querySelector("[name=add]"));
  }
  if (!usesKeys.checked || event.repeat || target.matches("input:not([type=checkbox])")) return;
  if (key === "Enter" && target === document.body) return form.requestSubmit();
  // By its place too, since some keyboards need Shift for a digit.
  const name = event.code.match(/^Digit(\d)$/)?.[1] ?? key.toLowerCase();
  const control = [...document.querySelectorAll("main [data-key]:not(#unsent)")].find((each) => each.dataset.key === name);
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.click();
});

// From one answer to the next. A frame may be refused storage, and then each page starts afresh.
function remember(element, name, state, event) {
  try {
    element[state] = JSON.parse(sessionStorage.getItem(`marking-${name}`)) ?? element[state];
    element.addEventListener(event, () => sessionStorage.setItem(`marking-${name}`, element[state]));
  } catch {}
}
for (const details of document.querySelectorAll("[data-remember]")) remember(details, details.dataset.remember, "open", "toggle");
remember(usesKeys, "keys", "checked", "change");
usesKeys.parentElement.hidden = false;
showTotal();
