// Moving, adding and removing readings. Each change is written in the box of readings, and sent as if it were typed.

import { axesOf, placeOf } from "./axes.js";

const REACH = { touch: 24, other: 12 }; // pixels within which a point is taken hold of
const SLIP = 3; // pixels, which a click may move
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const TURNS = { PageDown: 1, PageUp: -1 };

export function attachBoard(form) {
  const [layer, tools, picture] = [".grips", ".tools", "#picture"].map((selector) => form.querySelector(selector));
  const [adder, remover, position] = tools.children;
  // `table` is null from when the box is typed in until the server has read it.
  let [table, axes, chosen, held, wasGrabbed, owesRest] = [null, null, 0, null, false, false];
  const hasX = () => "x" in table.places;
  const isInside = (point) => point.every((value, k) => value > axes[k].low && value < axes[k].high);

  function draw() {
    const points = table?.points ?? [];
    chosen = Math.max(Math.min(chosen, points.length - 1), 0);
    layer.toggleAttribute("hidden", !table);
    // Grips are kept, so that one with the focus or under a finger stays there.
    while (layer.children.length > points.length) layer.lastChild.remove();
    points.forEach(([x, y], k) => {
      const grip = layer.children[k] ?? layer.appendChild(document.createElementNS(layer.namespaceURI, "circle"));
      const radius = k === chosen || points.length <= 60 ? 5.5 : 2.5;
      const place = hasX() ? `(${x}, ${y})` : y;
      const attributes = { cx: axes[0].place(x), cy: axes[1].place(y), r: radius, role: "img", "aria-label": `Point ${k + 1} of ${points.length}, at ${place}` };
      for (const [name, value] of Object.entries(attributes)) grip.setAttribute(name, value);
      if (k === chosen) position.value = String(place).replaceAll("-", "−");
      if (k === chosen) grip.setAttribute("tabindex", 0);
      else if (grip !== document.activeElement) grip.removeAttribute("tabindex");
    });
    adder.disabled = !table || points.length >= table.most;
    remover.disabled = !table || points.length <= (hasX() ? 2 : 1);
  }

  function choose(k) {
    chosen = k;
    draw();
    layer.children[chosen].focus({ preventScroll: true });
    draw();
  }

  // While a point is on its way, only what is in sight is asked for.
  function send(isOnItsWay = false) {
    const { readings, file, settled, decimal, window, y } = form.elements;
    if (!hasX()) table.points.forEach((point, k) => (point[0] = k + 1));
    readings.value = [table.head, ...table.rows].map((row) => `${row.join(",")}\n`).join("");
    // The columns are where they were, so their settings stand.
    [file.value, settled.value, decimal.value] = ["", "", decimal.value && "point"];
    if (!hasX() && table.head.length > 1) y.value ||= table.places.y + 1; // a new row has nothing in the others
    // The axes stay still, until a point is left at their edge.
    const stays = held || isInside(table.points[chosen] ?? table.points[0]);
    window.value = stays ? axes.flatMap(({ low, high }) => [low, high]).join(" ") : "";
    draw();
    owesRest = isOnItsWay;
    htmx.trigger(form, "moved", { isBrief: isOnItsWay });
  }

  const arrive = () => owesRest && !held && table && send();

  function put(x, y) {
    const [row, point] = [table.rows[chosen], table.points[chosen]];
    if (hasX() && x !== point[0]) row[table.places.x] = point[0] = x;
    if (y !== point[1]) row[table.places.y] = point[1] = y;
  }

  function add(x, y) {
    if (table.points.length >= table.most) return;
    const k = hasX() ? table.points.length : Math.min(Math.floor(x), table.points.length);
    table.rows.splice(k, 0, table.head.map((_, column) => (column === table.places.weights ? 1 : "")));
    table.points.splice(k, 0, [hasX() ? null : k + 1, null]);
    chosen = k;
    put(x, y);
    send();
    choose(k);
  }

  function remove() {
    if (remover.disabled) return;
    for (const list of [table.rows, table.points]) list.splice(chosen, 1);
    send();
    choose(chosen);
  }

  function nearest(event) {
    const [[x, y], scale] = [placeOf(event, layer), layer.getScreenCTM().a];
    const distances = table.points.map((point) => scale * Math.hypot(axes[0].place(point[0]) - x, axes[1].place(point[1]) - y));
    return distances.indexOf(Math.min(...distances, REACH[event.pointerType] ?? REACH.other));
  }

  layer.addEventListener("pointerdown", (event) => {
    const k = event.isPrimary && !event.button ? nearest(event) : -1;
    wasGrabbed = k >= 0;
    if (!wasGrabbed) return;
    event.preventDefault();
    held = { from: [event.clientX, event.clientY] };
    layer.setPointerCapture(event.pointerId);
    choose(k);
  });
  // A finger on a point drags it, and anywhere else scrolls the page.
  layer.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });
  layer.addEventListener("pointermove", (event) => {
    if (!held || !event.isPrimary || !table) return;
    if (held.from && Math.hypot(event.clientX - held.from[0], event.clientY - held.from[1]) < SLIP) return;
    held.from = null;
    put(...placeOf(event, layer).map((at, k) => axes[k].valueAt(at)));
    send(true);
  });
  layer.addEventListener("lostpointercapture", () => {
    held = null;
    arrive();
  });
  for (const end of ["keyup", "blur"]) addEventListener(end, arrive);
  layer.addEventListener("click", (event) => {
    const place = placeOf(event, layer);
    if (!wasGrabbed && place.every((at, k) => axes[k].holds(at))) add(...place.map((at, k) => axes[k].valueAt(at)));
  });
  layer.addEventListener("keydown", (event) => {
    const count = table.points.length;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in TURNS) choose((chosen + TURNS[event.key] + count) % count);
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else if (!(event.key in MOVES)) return;
    else if (!hasX() && MOVES[event.key][0]) choose((chosen + MOVES[event.key][0] + count) % count);
    else {
      const steps = MOVES[event.key].map((way) => way * (event.shiftKey ? 10 : 1));
      put(...table.points[chosen].map((value, k) => (steps[k] ? axes[k].round(value + steps[k] * axes[k].step) : value)));
      send(event.repeat);
    }
    event.preventDefault();
  });
  adder.addEventListener("click", () => {
    const [x, y] = axes.map(({ low, high, round }) => round((low + high) / 2));
    add(hasX() ? x : table.points.length, y);
  });
  remover.addEventListener("click", remove);
  form.addEventListener("input", ({ target }) => {
    if (!target.closest("#source, #settings, .model")) return;
    [table, form.elements.window.value] = [null, ""];
    draw();
  });

  // After each reply. `isCurrent` says that it is for the readings that are now in the box.
  function update(isCurrent) {
    const svg = picture.querySelector("svg");
    if (!svg) table = held = null;
    else if (isCurrent) table = JSON.parse(picture.querySelector("script").textContent);
    if (svg) layer.setAttribute("viewBox", svg.getAttribute("viewBox"));
    axes = svg && axesOf(svg);
    draw();
  }

  tools.hidden = false;
  update(true);
  return { update, isMoving: () => Boolean(held) || (owesRest && Boolean(table)) };
}
