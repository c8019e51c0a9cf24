// Sketching. The points live in the part's text box, which works without this: each change is written there and read back.

import { MOST_POINTS, asText, placeOf, pointsIn } from "./points.js";
import { outline, within } from "./spline.js";

const REACH = { touch: 22, other: 12 }; // pixels within which a point is taken hold of
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SHAPES = { smooth: "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0 -12 0", corner: "m0 -8l8 8l-8 8l-8 -8z" };

// From its two ends as values, and then as places in the SVG. Points land on 30 to 60 round steps.
function axis([low, high, start, end]) {
  const least = (high - low) / 60;
  const step = [1, 2, 2.5, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(least))).find((each) => each >= least);
  return {
    ends: [low, high],
    step,
    place: (value) => start + ((value - low) / (high - low)) * (end - start),
    valueAt: (at) => low + ((at - start) / (end - start)) * (high - low),
    snap: (value) => within(Math.round(value / step) * step, low, high),
  };
}

for (const widget of document.querySelectorAll(".sketching")) {
  const box = document.getElementById(widget.dataset.for);
  const [svg, tools] = widget.children;
  const scales = svg.dataset.scales.split(" ").map(Number);
  const [across, up] = [axis(scales.slice(0, 4)), axis(scales.slice(4))];
  let [points, chosen, makesCorners, held, isUnreadable] = [[], -1, false, null, false];

  function add(parent, tag, attributes) {
    const element = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  }
  for (const still of svg.querySelectorAll(".line-1, .dots, .rings")) still.remove();
  const [[left, right], [bottom, top]] = [across.ends.map(across.place), up.ends.map(up.place)];
  add(add(svg, "clipPath", { id: `window-${box.id}` }), "path", { d: `M${left} ${top - 2}H${right}V${bottom + 2}H${left}z` });
  const stroke = add(svg, "path", { class: "stroke", "clip-path": `url(#window-${box.id})` });
  const grips = add(svg, "g", {});
  const position = add(svg, "text", { class: "position", x: (left + right) / 2, y: top + 16, "text-anchor": "middle", "aria-hidden": true });
  const at = (x, y) => `${across.place(x).toFixed(2)} ${up.place(y).toFixed(2)}`;

  function draw() {
    stroke.setAttribute("d", points.length > 1 ? `M${outline(points, ...across.ends).map((each) => at(...each)).join("L")}` : "");
    // Grips are kept, so that one with the focus does not lose it.
    while (grips.children.length > points.length) grips.lastChild.remove();
    points.forEach((point, k) => {
      const grip = grips.children[k] ?? add(grips, "path", { class: "grip", role: "button", tabindex: 0, "aria-describedby": tools.lastElementChild.id });
      const shape = point.corner ? "corner" : "smooth";
      grip.setAttribute("d", `M${at(point.x, point.y)}${SHAPES[shape]}`);
      grip.setAttribute("aria-label", `Point ${k + 1} of ${points.length}, ${shape}, at ${placeOf(point)}`);
      grip.classList.toggle("chosen", k === chosen);
    });
    makesCorners = points[chosen]?.corner ?? makesCorners;
    position.textContent = points[chosen] ? placeOf(points[chosen]).replaceAll("-", "−") : "";
    if (isUnreadable) position.textContent = "Mend or clear the text below.";
    for (const button of tools.querySelectorAll("[data-corner]")) button.ariaPressed = Boolean(button.dataset.corner) === makesCorners;
    tools.querySelector('[data-do="add"]').disabled = points.length >= MOST_POINTS;
    tools.querySelector('[data-do="remove"]').disabled = !points[chosen];
  }

  function follow() {
    const read = pointsIn(box.value, across.ends, up.ends);
    [points, isUnreadable] = [read ?? [], !read];
    draw();
  }

  function write() {
    box.value = asText(points);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const choose = (k) => grips.children[k]?.focus({ preventScroll: true });
  const isAt = (x) => (point) => Math.abs(point.x - x) < across.step / 2;

  // A place has one height, so a point that is there already is moved.
  function place(x, y) {
    if (isUnreadable) return; // what was typed would be lost
    const point = { x: across.snap(x), y: up.snap(y), corner: makesCorners };
    const there = points.find(isAt(point.x));
    if (there) there.y = point.y;
    else if (points.length < MOST_POINTS) points = [...points, point].sort((a, b) => a.x - b.x);
    else return;
    chosen = points.indexOf(there ?? point);
    write();
    choose(chosen);
  }

  function move(x, y) {
    const [point, to] = [points[chosen], across.snap(x)];
    const isClear = (other, k) => k === chosen || (!isAt(to)(other) && k < chosen === other.x < to);
    if (points.every(isClear)) point.x = to;
    point.y = up.snap(y);
    write();
  }

  function setCorner(corner) {
    makesCorners = corner;
    if (!points[chosen]) return draw();
    points[chosen].corner = corner;
    write();
  }

  function remove() {
    points.splice(chosen, 1);
    chosen = Math.min(chosen, points.length - 1);
    write();
    if (points.length) choose(chosen);
    else tools.querySelector('[data-do="add"]').focus();
  }

  // The two sides first, and then the middle of the widest gap.
  function addPoint() {
    const sides = [across.ends[0], ...points.map(({ x }) => x), across.ends[1]];
    const gaps = sides.slice(1).map((side, k) => side - sides[k]);
    const k = [0, points.length].find((end) => gaps[end] > across.step) ?? gaps.indexOf(Math.max(...gaps));
    const x = k === 0 ? sides[0] : k === points.length ? sides[k + 1] : sides[k] + gaps[k] / 2;
    const heights = points.length ? points.slice(Math.max(k - 1, 0), k + 1).map(({ y }) => y) : up.ends;
    place(x, (heights[0] + heights.at(-1)) / 2);
  }

  function valuesAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [across.valueAt(x), up.valueAt(y)];
  }

  function nearest({ clientX, clientY }, reach) {
    const distances = [...grips.children].map((grip) => {
      const { x, y, width, height } = grip.getBoundingClientRect();
      return Math.hypot(clientX - x - width / 2, clientY - y - height / 2);
    });
    return distances.indexOf(Math.min(...distances, reach));
  }

  // A finger that moves anywhere but on a point is scrolling, and must not change the answer.
  svg.addEventListener("touchstart", (event) => nearest(event.touches[0], REACH.touch) >= 0 && event.preventDefault(), { passive: false });
  svg.addEventListener("mousedown", (event) => event.preventDefault()); // which would take the focus from the point
  svg.addEventListener("pointerdown", (event) => {
    held = null;
    if (event.button) return;
    const k = nearest(event, REACH[event.pointerType] ?? REACH.other);
    if (k >= 0) choose((chosen = k));
    else if (event.pointerType === "touch") return;
    else place(...valuesAt(event));
    if (!points[chosen]) return;
    // The point keeps its distance from the finger, so it does not jump, and need not be hidden.
    const [x, y] = valuesAt(event);
    held = { x: points[chosen].x - x, y: points[chosen].y - y, from: [event.clientX, event.clientY] };
    svg.setPointerCapture(event.pointerId);
    draw();
  });
  svg.addEventListener("pointermove", (event) => {
    if (!held || !svg.hasPointerCapture(event.pointerId)) return;
    if (held.from && Math.hypot(event.clientX - held.from[0], event.clientY - held.from[1]) < 3) return;
    held.from = null;
    const [x, y] = valuesAt(event);
    move(x + held.x, y + held.y);
  });
  svg.addEventListener("click", (event) => held || place(...valuesAt(event)));

  widget.addEventListener("focusin", ({ target }) => {
    if (target.parentNode !== grips) return;
    chosen = [...grips.children].indexOf(target);
    draw();
  });
  grips.addEventListener("keydown", (event) => {
    const [point, steps] = [points[chosen], event.shiftKey ? 5 : 1];
    if (event.key in MOVES) move(point.x + MOVES[event.key][0] * steps * across.step, point.y + MOVES[event.key][1] * steps * up.step);
    else if (event.key === "Enter" || event.key === " ") setCorner(!point.corner);
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else return;
    event.preventDefault();
  });
  tools.addEventListener("click", ({ target: { dataset } }) => {
    if ("corner" in dataset) setCorner(Boolean(dataset.corner));
    else ({ add: addPoint, remove })[dataset.do]?.();
  });
  box.addEventListener("input", follow);

  svg.setAttribute("role", "group");
  svg.setAttribute("aria-label", widget.dataset.axes);
  tools.hidden = false;
  widget.classList.add("live");
  follow();
}
