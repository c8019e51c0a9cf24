// Sends each file as soon as it is chosen, and puts its pages' lines in the box. Without this, files go with Submit.

import { explainFailure } from "../lossquiz/failures.js";

const MOST_BYTES = 10 * 2 ** 20;
const form = document.getElementById("answers");
const unsent = new Set();
let sending = Promise.resolve(), underWay = 0;

form.removeAttribute("enctype");

async function send(file, address) {
  if (file.size > MOST_BYTES) return { refusal: "A file may have 10 MB at most." };
  const body = new FormData();
  body.append("csrfmiddlewaretoken", new FormData(form).get("csrfmiddlewaretoken"));
  body.append("file", file);
  const reply = await fetch(address, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(() => null);
  const result = reply?.ok && (await reply.json().catch(() => null));
  if (result) return result;
  const said = reply?.headers.get("Content-Type")?.startsWith("text/plain") && (await reply.text().catch(() => ""));
  return { [[409, 413, 422].includes(reply?.status) ? "refusal" : "failure"]: explainFailure(reply?.status, said) };
}

for (const place of form.querySelectorAll("[data-attach]")) {
  const [input, status, again] = place.querySelectorAll("input, [role=status], button");
  const box = place.parentElement.querySelector("textarea");
  const failed = [];
  input.removeAttribute("name");
  input.multiple = true;

  async function attach(files) {
    const problems = [];
    let said = "";
    for (const file of files) {
      status.className = "help";
      status.textContent = `Sending “${file.name}”…`;
      const { lines, is_late, refusal, failure } = await send(file, place.dataset.attach);
      if (failure) failed.push(file);
      else unsent.delete(file);
      if (!lines) {
        problems.push(`“${file.name}” was not attached. ${refusal || failure}`);
        continue;
      }
      box.value = [box.value.trimEnd(), ...lines.filter((line) => !box.value.includes(line))].filter(Boolean).join("\n");
      box.dispatchEvent(new Event("input", { bubbles: true }));
      said = is_late ? "Attached, too late to count." : "Attached to your draft. Check that you can read it.";
    }
    status.className = problems.length ? "notice error" : "help";
    status.textContent = problems.join(" ") || said;
    again.hidden = !failed.length;
  }

  function queue(files) {
    if (!files.length) return;
    files.forEach((file) => unsent.add(file));
    underWay += 1;
    sending = sending.then(() => attach(files)).finally(() => (underWay -= 1));
  }

  function takeChosen() {
    queue([...input.files]);
    input.value = "";
  }

  input.addEventListener("change", takeChosen);
  again.addEventListener("click", () => queue(failed.splice(0)));
  takeChosen();
}

// Submit waits for the files that were chosen before it.
form.addEventListener("htmx:confirm", (event) => {
  if (event.detail.elt !== form || !underWay) return;
  event.preventDefault();
  sending.then(() => form.requestSubmit());
});

addEventListener("beforeunload", (event) => unsent.size && event.preventDefault());
