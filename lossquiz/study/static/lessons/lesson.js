// Says so when an answer could not be checked, and keeps the list of contents pointing at what is being read.

import { explainFailure } from "../lossquiz/failures.js";

for (const form of document.querySelectorAll(".ask")) {
  const problem = form.querySelector("[role=alert]");
  // Feedback on an answer that has since been edited must not pass for feedback on the new one.
  form.addEventListener("input", () => form.classList.add("edited"));
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt !== form) return;
    const said = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && detail.xhr.responseText;
    problem.textContent = detail.successful ? "" : said || `Not checked. ${explainFailure(detail.xhr.status)}`;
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
