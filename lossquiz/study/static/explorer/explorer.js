// Keeps the address and the shared link in step with the results, and says when they did not arrive.

const form = document.getElementById("choices");
const results = document.getElementById("results");
const share = document.getElementById("share");

results.addEventListener("htmx:afterSwap", () => {
  const heading = results.querySelector("[data-link]");
  const link = heading?.dataset.link ?? "";
  share.hidden = !link;
  share.querySelector("input").value = link;
  share.querySelector("button").textContent = "Copy";
  history.replaceState(history.state, "", link ? new URL(link).search : location.pathname);
  if (results.querySelector("[data-undecided]")) form.querySelector("details").open = true;
  document.getElementById("announcement").textContent = heading?.querySelector("h2").textContent ?? "";
});

// A link holds only the columns in use, so the tab's own history keeps the whole form for a reload.
const kept = () => [...form.elements].filter((box) => box.name && !box.closest("#source") || box.name === "readings");
const isTick = (box) => box.type === "checkbox" || box.type === "radio";
const keep = () => history.replaceState({ form: kept().map((box) => (isTick(box) ? box.checked : box.value)) }, "");
form.addEventListener("input", keep);
results.addEventListener("htmx:afterSettle", keep);

addEventListener("load", () => {
  if (history.state?.form?.length !== kept().length) return;
  kept().forEach((box, place) => (box[isTick(box) ? "checked" : "value"] = history.state.form[place]));
  const settings = form.querySelector("details");
  settings.open = [...settings.querySelectorAll("[name]")].some((box) => box.value);
  htmx.trigger(form, "again");
});

// Whatever became of a file, typing in the box takes its place.
form.addEventListener("input", ({ target }) => target.name === "readings" && (form.elements.file.value = ""));

// On a narrow screen the results are below the form.
form.addEventListener("submit", () => results.scrollIntoView());

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    const notice = "The results could not be fetched. Your readings are still here: press Fit to try again.";
    htmx.swap(results, `<p class="notice error" role="alert">${notice}</p>`, { swapStyle: "innerHTML" });
  });
}
