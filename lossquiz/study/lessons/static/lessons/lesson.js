// Says so when an answer could not be checked, and keeps the list of contents pointing at what is being read.

function explainFailure(xhr) {
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText;
  if (xhr.status === 401 || xhr.status === 403) return "Not checked: you may have been signed out. Reload this page.";
  return "Not checked: the server could not take your answer. Try again.";
}

for (const form of document.querySelectorAll(".ask")) {
  const problem = form.querySelector("[role=alert]");
  // Feedback on an answer that has since been edited must not pass for feedback on the new one.
  form.addEventListener("input", () => form.classList.add("edited"));
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt !== form) return;
    problem.textContent = detail.successful ? "" : explainFailure(detail.xhr);
    problem.hidden = Boolean(detail.successful);
    form.classList.toggle("edited", !detail.successful);
  });
}

const reading = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      document.querySelector(`.contents [href="#${target.id}"]`).ariaCurrent = isIntersecting ? "location" : null;
    }
  },
  { rootMargin: "-20% 0px -80%" },
);
for (const section of document.querySelectorAll("article > section[id]")) reading.observe(section);
