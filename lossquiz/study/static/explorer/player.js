// Plays gradient descent, from the table of its steps.

import { axesOf, placeOf } from "./axes.js";

const STEP_MS = 110;

export function attachPlayer(form) {
  const [shown, controls] = ["#descent", ".player"].map((selector) => form.querySelector(selector));
  const [button, slider, readout] = controls.children;
  const pictures = () => shown.querySelectorAll("svg");
  let [timer, isAwaited] = [0, false];

  function show(step) {
    const [[among, map], row] = [pictures(), shown.querySelector("tbody").rows[step]];
    const [axes, ends] = [axesOf(among), row.dataset.line.split(" ").filter(Boolean)];
    among.querySelector(".line-1").setAttribute("d", ends.length ? `M${ends.map((value, k) => axes[k % 2].place(value)).join(" ")}` : "");
    const dots = [...map.querySelectorAll(".dots circle")];
    dots.forEach((dot, k) => dot.setAttribute("class", k > step ? "to-come" : k === step ? "now" : ""));
    const path = dots.slice(0, step + 1).map((dot) => `${dot.getAttribute("cx")} ${dot.getAttribute("cy")}`);
    map.querySelector(".line-1").setAttribute("d", path.length ? `M${path.join(" ")}` : "");
    const names = shown.querySelector("thead tr").cells;
    const [, ...values] = [...row.cells].map((cell, k) => `${names[k].textContent} ≈ ${cell.textContent}`);
    slider.value = step;
    slider.ariaValueText = readout.textContent = `Step ${step}: ${values.join(", ")}`;
  }

  function pause() {
    clearInterval(timer);
    [timer, button.textContent] = [0, "Play"];
  }

  function play() {
    pause();
    if (slider.value === slider.max) show(0);
    timer = setInterval(() => (slider.value === slider.max ? pause() : show(slider.valueAsNumber + 1)), STEP_MS);
    button.textContent = "Pause";
  }

  button.addEventListener("click", () => (timer ? pause() : play()));
  slider.addEventListener("input", (event) => {
    event.stopPropagation(); // it asks nothing of the server
    pause();
    show(slider.valueAsNumber);
  });
  form.querySelector("#descending .controls").addEventListener("input", () => (isAwaited = true));
  shown.addEventListener("click", (event) => {
    const map = pictures()[1];
    if (!map?.contains(event.target)) return;
    const [axes, { start, slope }] = [axesOf(map), form.elements];
    const [x, y] = placeOf(event, map).map((at, k) => axes[k].valueAt(at));
    start.value = x;
    if (form.elements.model.value === "line") slope.value = y;
    start.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // After each reply. It plays by itself only when its own settings have changed.
  function update(mayPlay) {
    const [last, wasAtEnd] = [shown.querySelectorAll("tbody tr").length - 1, slider.value === slider.max || controls.hidden];
    controls.hidden = last < 0;
    if (last < 0) return pause();
    shown.querySelector("[data-scripted]").hidden = false;
    slider.max = last;
    show(wasAtEnd || isAwaited ? last : slider.valueAsNumber);
    if (isAwaited && mayPlay && !matchMedia("(prefers-reduced-motion: reduce)").matches) play();
    isAwaited = false;
  }

  update(false);
  return { update };
}
