// Dragging. It only writes into the part's text box, which works without it.

const FINGER = 28; // pixels

function write(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const figure of document.querySelectorAll(".dragging")) {
  const box = document.getElementById(figure.dataset.for);
  const svg = figure.querySelector("svg");
  const slider = figure.querySelector("input");
  const pivot = figure.dataset.pivot?.split(" ").map(Number);
  // Each axis is its two ends as values, and then as places in the SVG.
  const scales = svg.dataset.scales.split(" ").map(Number);
  const [across, up] = [scales.slice(0, 4), scales.slice(4)];
  const place = ([low, high, start, end], value) => start + ((value - low) / (high - low)) * (end - start);
  const valueAt = ([low, high, start, end], at) => place([start, end, low, high], at);

  const add = (tag, name) => {
    const element = svg.insertBefore(document.createElementNS(svg.namespaceURI, tag), svg.querySelector(".dots"));
    element.classList.add(name);
    return element;
  };
  if (pivot) {
    const hinge = add("path", "handle");
    hinge.setAttribute("d", `M${place(across, pivot[0])} ${place(up, pivot[1])}m-5 -5l10 10m0 -10l-10 10`);
  }
  const [bars, line, grip] = [add("path", "bars"), add("path", "handle"), add("circle", "grip")];
  grip.setAttribute("r", 8);

  function drawPlace(value) {
    const [x, bottom] = [place(across, value), svg.viewBox.baseVal.height - 44];
    line.setAttribute("d", `M${x} ${bottom}V12`);
    return [x, 12];
  }

  function drawSlope(slope) {
    const height = (x) => Math.min(Math.max(pivot[1] + slope * (x - pivot[0]), up[0]), up[1]);
    // Where the line leaves the plot, at the side or else at the top or the bottom.
    const ends = across.slice(0, 2).map((side) => {
      const x = slope ? pivot[0] + (height(side) - pivot[1]) / slope : side;
      return [place(across, x), place(up, height(side))];
    });
    line.setAttribute("d", `M${ends[0]}L${ends[1]}`);
    const toLine = ({ cx, cy }) =>
      `M${cx.baseVal.value} ${cy.baseVal.value}V${place(up, height(valueAt(across, cx.baseVal.value)))}`;
    bars.setAttribute("d", [...svg.querySelectorAll(".dots circle")].map(toLine).join(""));
    return ends[1];
  }

  function draw() {
    const [x, y] = (pivot ? drawSlope : drawPlace)(slider.valueAsNumber);
    grip.setAttribute("cx", x);
    grip.setAttribute("cy", y);
  }

  function follow() {
    const [top, bottom = 1] = box.value.replace("−", "-").replace(",", ".").split("/").map(Number);
    if (box.value.trim() && Number.isFinite(top / bottom)) slider.value = top / bottom;
    draw();
  }

  function dragTo(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const x = valueAt(across, point.x);
    const value = pivot ? (valueAt(up, point.y) - pivot[1]) / (x - pivot[0]) : x;
    if (!Number.isFinite(value)) return;
    slider.value = value; // which keeps it in reach, and on a step
    write(box, slider.value);
  }

  // A finger elsewhere on the figure is scrolling, and must not change the answer.
  function isOnGrip({ clientX, clientY }) {
    const { x, y, width, height } = grip.getBoundingClientRect();
    return Math.hypot(clientX - x - width / 2, clientY - y - height / 2) < FINGER;
  }

  let held = false;
  svg.addEventListener("touchstart", (event) => isOnGrip(event.touches[0]) && event.preventDefault(), { passive: false });
  svg.addEventListener("pointerdown", (event) => {
    held = event.pointerType !== "touch" || isOnGrip(event);
    if (!held) return;
    svg.setPointerCapture(event.pointerId);
    dragTo(event);
  });
  svg.addEventListener("pointermove", (event) => held && dragTo(event));
  svg.addEventListener("lostpointercapture", () => (held = false));
  slider.addEventListener("input", () => write(box, slider.value));
  box.addEventListener("input", follow);
  slider.hidden = false;
  figure.classList.add("live");
  follow();
}
