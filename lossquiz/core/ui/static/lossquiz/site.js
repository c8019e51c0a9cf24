// Small comforts. Every page works without them.

// Back shows a stored copy of the page, in which a draft or a clock would be old.
if (document.querySelector("#draft, #clock") && performance.getEntriesByType("navigation")[0]?.type === "back_forward") location.reload();

for (const button of document.querySelectorAll("[data-copy]")) {
  const field = button.previousElementSibling;
  button.hidden = !navigator.clipboard;
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  });
}

for (const select of document.querySelectorAll("[data-local-time-zone]")) {
  const local = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === local)) select.value = local;
}

// A table or formula that is too wide scrolls, and only then is it worth a stop of the Tab key.
function offerScrolling() {
  for (const box of document.querySelectorAll(".scrolls, .reading")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}
new ResizeObserver(offerScrolling).observe(document.body);
document.fonts.addEventListener("loadingdone", offerScrolling);
document.addEventListener("htmx:afterSettle", offerScrolling);

// Text with maths is shown below its box as its readers will see it.
const PREVIEW_AFTER_MS = 250;
for (const box of document.querySelectorAll("[data-preview]")) {
  const shown = Object.assign(document.createElement("div"), { className: "preview", hidden: true });
  (box.closest(".settings") ?? box).after(shown);
  let timer;
  const show = async () => {
    const text = box.value;
    const body = new URLSearchParams({ text, csrfmiddlewaretoken: box.form.elements.csrfmiddlewaretoken.value });
    const asking = text.trim() && fetch(box.dataset.preview, { method: "POST", body, headers: { "HX-Request": "true" } });
    const html = asking && (await asking.then((reply) => (reply.ok ? reply.text() : "")).catch(() => ""));
    if (text !== box.value) return;
    shown.innerHTML = html;
    shown.hidden = !html;
  };
  box.addEventListener("focus", show, { once: true });
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, PREVIEW_AFTER_MS);
  });
  if (box.value && !box.closest("details:not([open])")) show();
}

for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}

// The explorer changes its address as it is used.
document.querySelector("[data-way-back]")?.addEventListener("click", ({ currentTarget: link }) => {
  const [here, back] = [location.pathname, new URLSearchParams(link.search).get("next")];
  if (back?.startsWith(here)) link.search = new URLSearchParams({ next: here + location.search + location.hash });
});
