// Keeps the address and the shared link in step with the results, and says when they did not arrive.

const results = document.getElementById("results");
const share = document.getElementById("share");

results.addEventListener("htmx:afterSwap", () => {
  const heading = results.querySelector("[data-link]");
  const link = heading?.dataset.link ?? "";
  share.hidden = !link;
  share.querySelector("input").value = link;
  share.querySelector("button").textContent = "Copy";
  if (link) history.replaceState(null, "", new URL(link).search);
  document.getElementById("announcement").textContent = heading?.querySelector("h2").textContent ?? "";
});

// On a narrow screen the results are below the form.
document.getElementById("choices").addEventListener("submit", () => results.scrollIntoView());

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    const notice = "The results could not be fetched. Your readings are still here: press Fit to try again.";
    htmx.swap(results, `<p class="notice error" role="alert">${notice}</p>`, { swapStyle: "innerHTML" });
  });
}
