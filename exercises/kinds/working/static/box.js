// One row for each line of a working. The rows only mirror the part's text box, which works without them.

const MARKS = { "+": ["✓", "Holds."], x: ["✗", "Does not hold."], ">": ["!", "A leap."], "?": ["?", "Cannot be read."] };
const isPhone = matchMedia("(pointer: coarse)");

for (const widget of document.querySelectorAll(".working")) {
  const id = widget.dataset.for, named = (name) => document.getElementById(`${name}-${id}`);
  const [box, reading, feedback, keypad] = ["part", "reading", "feedback", "keypad"].map(named);
  const list = widget.querySelector(".rows-of-work"), spoken = widget.querySelector("[aria-live]");
  const inputs = () => [...list.querySelectorAll("textarea")];
  const lines = () => inputs().map((input) => input.value);
  let current = 0;

  // Makes the rows show these lines. Rows at either end that already do are left alone.
  function show(wanted) {
    const had = inputs();
    let head = 0, tail = 0;
    const most = Math.min(had.length, wanted.length);
    while (head < most && had[head].value === wanted[head]) head += 1;
    while (head + tail < most && had.at(-1 - tail).value === wanted.at(-1 - tail)) tail += 1;
    if (keypad && had.length > wanted.length) list.after(keypad);
    for (const input of had.slice(wanted.length - tail, had.length - tail)) input.parentElement.remove();
    for (let count = had.length; count < wanted.length; count += 1) {
      list.insertBefore(widget.querySelector("template").content.cloneNode(true), tail ? had.at(-tail).parentElement : null);
    }
    for (const [place, input] of inputs().entries()) {
      if (input.value !== wanted[place]) input.value = wanted[place];
      input.ariaLabel = `Line ${place + 1}`;
      const described = [...input.parentElement.querySelectorAll(".mark, .typeset")].map((each) => (each.id = `${each.classList[0]}-${id}-${place}`));
      input.setAttribute("aria-describedby", [...described, ...(place ? [] : [`guidance-${id}`])].join(" "));
    }
    fit();
    annotate();
  }

  function fit() {
    for (const input of inputs()) input.style.height = "0";
    for (const [input, height] of inputs().map((each) => [each, each.scrollHeight])) input.style.height = `${height + 2}px`;
  }

  // A mark lasts only while its line and those above are as they were judged.
  function annotate() {
    const read = new Map([...reading.querySelectorAll("li")].map((item) => [item.dataset.text, item.firstElementChild]));
    const { answer = "", marks = "" } = feedback.querySelector("[data-marks]")?.dataset ?? {};
    const judged = answer.split("\n");
    let isAsJudged = true;
    for (const [place, input] of inputs().entries()) {
      const [mark, typeset] = input.parentElement.querySelectorAll(".mark, .typeset"), found = read.get(input.value);
      if (found || !input.value) typeset.innerHTML = found?.innerHTML ?? "";
      typeset.classList.toggle("stale", !found);
      isAsJudged &&= input.value === judged[place];
      const sign = isAsJudged && marks[place] in MARKS ? marks[place] : "", [face = "", words = null] = MARKS[sign] ?? [];
      Object.assign(mark, { textContent: face, role: words && "img", ariaLabel: words, title: words ?? "" });
      input.parentElement.dataset.mark = sign;
    }
  }

  // Lines that are empty at the end are no part of the answer.
  function write(wanted, place, caret) {
    box.value = wanted.join("\n").replace(/\n+$/, "");
    show(wanted);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    if (place !== undefined) go(place, caret);
  }

  function go(place, caret = Infinity) {
    const input = inputs()[place];
    input?.focus();
    input?.setSelectionRange(...Array(2).fill(Math.min(caret, input.value.length)));
  }

  const actions = {
    add: () => write(lines().toSpliced(current + 1, 0, ""), current + 1),
    copy: () => write(lines().toSpliced(current + 1, 0, lines()[current]), current + 1),
    remove: () => write(lines().length > 1 ? lines().toSpliced(current, 1) : [""], Math.max(current - 1, 0)),
  };

  // Enter and pasting both put line ends into a row, on any keyboard.
  list.addEventListener("input", (event) => {
    event.stopPropagation();
    const { value, selectionEnd } = event.target, place = inputs().indexOf(event.target);
    const above = value.slice(0, selectionEnd).split("\n"), wanted = lines().join("\n").split("\n");
    if (value.includes("\n")) write(wanted, place + above.length - 1, above.at(-1).length);
    else write(wanted);
  });

  list.addEventListener("keydown", (event) => {
    const { key, target: { value, selectionStart: start, selectionEnd: end } } = event, now = lines();
    if (event.isComposing || start === undefined) return;
    const isOneRow = event.target.scrollHeight < 2 * parseFloat(getComputedStyle(event.target).lineHeight);
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.requestSubmit();
    else if (key === "Enter" && event.shiftKey) actions.copy();
    else if (key === "Backspace" && end === 0 && current) write(now.toSpliced(current - 1, 2, now[current - 1] + value), current - 1, now[current - 1].length);
    else if (key === "ArrowUp" && !event.shiftKey && (isOneRow || end === 0)) go(current - 1);
    else if (key === "ArrowDown" && !event.shiftKey && (isOneRow || start === value.length)) go(current + 1);
    else return;
    event.preventDefault();
  });

  list.addEventListener("focusin", ({ target }) => {
    if (!target.matches("textarea")) return;
    current = inputs().indexOf(target);
    if (keypad && isPhone.matches) target.parentElement.append(keypad); // beside the line, above the phone's keyboard
  });

  widget.addEventListener("click", ({ target }) => actions[target.dataset.do]?.());
  named("prompt").addEventListener("click", () => go(current));
  box.addEventListener("input", () => {
    if (box.value === lines().join("\n").replace(/\n+$/, "")) return;
    show(box.value.split("\n"));
    current = inputs().length - 1;
  });
  new MutationObserver(() => {
    annotate();
    spoken.innerHTML = list.querySelector("textarea:focus ~ .typeset")?.innerHTML ?? "";
  }).observe(reading, { childList: true });
  new MutationObserver(annotate).observe(feedback, { childList: true });
  addEventListener("resize", fit);

  for (const each of widget.querySelectorAll("[hidden]:not(.keypad)")) each.hidden = false;
  box.hidden = reading.hidden = true;
  show(box.value.split("\n"));
  current = inputs().length - 1;
}
