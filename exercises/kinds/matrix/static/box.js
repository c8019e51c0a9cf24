// A grid of entries. It only writes into the part's text box, which works without it.

import { EMPTY, asText, rowsIn } from "./rows.js";

const LONGEST_SIDE = 12;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

for (const widget of document.querySelectorAll(".entering")) {
  const box = document.getElementById(`part-${widget.dataset.for}`);
  const feedback = document.getElementById(`feedback-${widget.dataset.for}`);
  const grid = widget.querySelector(".entries");
  const shape = widget.dataset.shape?.split(" ").map(Number); // without one, the grid grows as it is filled
  const cells = () => [...grid.children].map((row) => [...row.children]);
  const placeOf = (cell) => [cell.parentElement, cell].map((each) => [...each.parentElement.children].indexOf(each));
  let isWriting = false;

  // The rows and columns up to the last entry.
  function filled() {
    const places = cells().flat().filter((cell) => cell.value.trim()).map(placeOf);
    return shape ?? [0, 1].map((side) => Math.max(0, ...places.map((place) => place[side] + 1)));
  }

  function resize(sizes) {
    const [rows, columns] = shape ?? sizes.map((size) => Math.min(Math.max(size + 1, 2), LONGEST_SIDE));
    const fit = (parent, count, make) => {
      while (parent.children.length > count) parent.lastChild.remove();
      while (parent.children.length < count) parent.append(make(parent.children.length + 1));
    };
    fit(grid, rows, () => document.createElement("div"));
    [...grid.children].forEach((row, k) =>
      fit(row, columns, (column) => {
        const cell = widget.querySelector("template").content.firstElementChild.cloneNode();
        cell.ariaLabel = shape?.[1] === 1 ? `Entry ${k + 1}` : `Row ${k + 1}, column ${column}`;
        return cell;
      }),
    );
  }

  // Marks the spare cells, and the wrong ones for as long as the answer stands as it was judged.
  function mark() {
    const [[rows, columns], judged] = [filled(), feedback.querySelector("[data-marks]")?.dataset];
    const marks = judged?.answer === box.value ? judged.marks : "";
    for (const cell of cells().flat()) {
      const [row, column] = placeOf(cell);
      const isSpare = cell.classList.toggle("spare", row >= rows || column >= columns);
      cell.ariaInvalid = !isSpare && marks[row * columns + column] === "x" ? "true" : null;
    }
  }

  function put(rows, [top, left]) {
    rows.forEach((row, k) => row.forEach((entry, j) => (cells()[top + k][left + j].value = entry === EMPTY ? "" : entry)));
  }

  const sizeOf = (rows) => [rows.length, rows[0]?.length ?? 0];
  const fits = (rows, from) => sizeOf(rows).every((size, side) => from[side] + size <= (shape?.[side] ?? LONGEST_SIDE));
  const upright = (rows) => (shape?.[1] === 1 && rows?.length === 1 ? rows[0].map((entry) => [entry]) : rows);

  function follow() {
    if (isWriting) return;
    const rows = upright(rowsIn(box.value));
    const isShown = rows && fits(rows, [0, 0]) && (!shape || !rows.length || `${sizeOf(rows)}` === `${shape}`);
    resize(isShown ? sizeOf(rows) : [0, 0]);
    // Typing in a grid that cannot show the text would lose that text.
    for (const cell of cells().flat()) [cell.value, cell.disabled] = ["", !isShown];
    if (isShown) put(rows, [0, 0]);
    mark();
  }

  function send(text) {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function write(cell) {
    const [rows, columns] = filled();
    resize([rows, columns].map((size, side) => Math.max(size, placeOf(cell)[side]))); // which keeps the cell in use
    isWriting = true;
    send(asText(cells().slice(0, rows).map((row) => row.slice(0, columns).map((each) => each.value))));
    isWriting = false;
    mark();
  }

  grid.addEventListener("input", ({ target }) => write(target));
  grid.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!/[\t\n;,]|\]|\\begin/.test(text.trim()) && !(rowsIn(text)?.[0]?.length > 1)) return;
    const rows = upright(rowsIn(text));
    if (rows?.flat().length === 1) return;
    event.preventDefault();
    // A whole matrix replaces what is there, and a spreadsheet's cells go where they are put.
    const from = placeOf(event.target);
    if (rows && fits(rows, from) && (shape || from.some(Boolean))) {
      resize(filled().map((size, side) => Math.max(size, from[side] + sizeOf(rows)[side])));
      put(rows, from);
      write(event.target);
    } else {
      send(rows ? asText(rows) : text);
      if (event.target.disabled || !event.target.isConnected) box.focus();
    }
  });
  grid.addEventListener("keydown", (event) => {
    const { key, target: { selectionStart, selectionEnd, value } } = event;
    const staysInside = (key === "ArrowLeft" && selectionEnd > 0) || (key === "ArrowRight" && selectionStart < value.length);
    if (!(key in STEPS) || staysInside || event.shiftKey || event.altKey) return;
    const [row, column] = placeOf(event.target).map((place, side) => place + STEPS[key][side]);
    event.preventDefault();
    cells()[row]?.[column]?.focus();
  });
  box.addEventListener("input", follow);
  new MutationObserver(mark).observe(feedback, { childList: true });
  widget.hidden = false;
  follow();
}
