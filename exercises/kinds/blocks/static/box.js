// Picking and ordering blocks, by buttons or by dragging. It only writes into the part's text box, which works without it.

for (const widget of document.querySelectorAll(".blocks")) {
  const box = document.getElementById(`part-${widget.dataset.for}`);
  const feedback = document.getElementById(`feedback-${widget.dataset.for}`);
  const pool = widget.querySelector("ul"), proof = widget.querySelector("ol");
  const blocks = new Map([...pool.children].map((block) => [block.dataset.letter, block]));
  const picked = () => [...new Set(box.value.toLowerCase().replace(/\b(and|then)\b/g, "").match(/[a-z]/g))].filter((letter) => blocks.has(letter));
  let dragged;

  function show() {
    const letters = picked();
    proof.replaceChildren(...letters.map((letter) => blocks.get(letter)));
    pool.replaceChildren(...[...blocks.values()].filter((block) => block.parentElement !== proof));
    mark();
  }

  function mark() {
    const marked = feedback.querySelector("[data-marks]")?.dataset;
    const marks = marked?.answer === box.value ? marked.marks : "";
    for (const [place, block] of [...proof.children].entries()) block.dataset.mark = marks[place] ?? "";
  }

  // Puts a block at a place in the proof, or with no place, back among the others.
  function put(letter, place) {
    const letters = picked().filter((each) => each !== letter);
    if (place !== undefined) letters.splice(Math.max(place, 0), 0, letter);
    box.value = letters.join(", ").toUpperCase();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  widget.addEventListener("click", ({ target }) => {
    const block = target.closest("li"), button = target.closest("button");
    const action = button?.dataset.do ?? (block?.parentElement === pool && "add");
    if (!action) return;
    const place = picked().indexOf(block.dataset.letter), neighbour = block.nextElementSibling ?? block.previousElementSibling;
    put(block.dataset.letter, { add: blocks.size, up: place - 1, down: place + 1 }[action]);
    // The focus stays in the list that is being worked on, so that the keyboard goes on from there.
    const next = action === "up" || action === "down" ? button : [...(neighbour ?? block).querySelectorAll("button")].findLast((each) => each.offsetParent);
    if (button) next.focus({ preventScroll: true });
  });

  widget.addEventListener("dragstart", ({ target, dataTransfer }) => {
    dragged = target.dataset?.letter;
    dataTransfer.setData("application/x-block", dragged);
  });
  widget.addEventListener("dragend", () => (dragged = undefined));
  widget.addEventListener("dragover", (event) => dragged && event.preventDefault());
  widget.addEventListener("drop", (event) => {
    if (!dragged) return;
    event.preventDefault();
    const isAbove = (block) => block.getBoundingClientRect().top + block.offsetHeight / 2 < event.clientY;
    const above = [...proof.children].filter((block) => block.dataset.letter !== dragged && isAbove(block));
    put(dragged, proof.parentElement.contains(event.target) ? above.length : undefined);
  });

  for (const each of widget.querySelectorAll("[hidden]")) each.hidden = false;
  for (const block of blocks.values()) block.draggable = true;
  box.addEventListener("input", show);
  new MutationObserver(mark).observe(feedback, { childList: true });
  show();
}
