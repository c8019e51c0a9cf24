// Moves the live figures. It knows no loss: it looks up numbers that the server worked out (exercises/live/animation.py).

const SNAP = 4; // how near a drag must come to a marked stop to settle on it, in the SVG's units
const RING_FIRST = 12; // a ring is picked up rather than a line that is up to this much nearer
const SLOP = 6; // pixels that a finger may wander without meaning to
const CROSSING_MS = 3200; // for a sweep to cross a whole slider
const PAUSE_MS = 350;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function distanceToSegment({ x, y }, [x1, y1, x2, y2]) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = Math.min(1, Math.max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x - x1 - along * dx, y - y1 - along * dy);
}

function isSideways(from, to) {
  return Math.abs(to.clientX - from.clientX) > Math.abs(to.clientY - from.clientY) + SLOP;
}

function leastBy(items, measure) {
  return items.map((item) => [measure(item), item]).reduce((best, each) => (each[0] < best[0] ? each : best))[1];
}

// A setting is a list that says at which of its stops each control is.
class LiveFigure {
  constructor(figure) {
    this.numbers = JSON.parse(figure.querySelector("script").textContent);
    this.sliders = [...figure.querySelectorAll("input")];
    this.moving = [...figure.querySelectorAll("[data-move]")];
    this.readouts = [...figure.querySelectorAll("[data-readout]")];
    this.button = figure.querySelector("button");
    this.status = figure.querySelector("[role=status]");
    this.waypoint = 0;

    figure.addEventListener("input", () => this.take(this.setting));
    this.button.addEventListener("click", () => (this.frame ? this.stop() : this.play()));
    calm.addEventListener("change", () => this.stop());
    for (const panel of figure.querySelectorAll("svg:has([data-grip])")) this.allowDragging(panel);
    for (const each of figure.querySelectorAll("[data-needs-script]")) each.hidden = false;
    this.take(this.setting);
  }

  get setting() {
    return this.sliders.map(({ value, min, step }) => Math.round((value - min) / step));
  }

  lookUp(table, setting) {
    const { by, values } = this.numbers.tables[table];
    return values[by.reduce((place, control) => place * this.numbers.counts[control] + setting[control], 0)];
  }

  sum([constant, ...terms], setting) {
    return terms.reduce((total, [table, weight]) => total + weight * this.lookUp(table, setting), constant);
  }

  show(setting) {
    for (const element of this.moving) {
      for (const [name, pieces] of Object.entries(this.numbers.moves[element.dataset.move])) {
        const written = pieces.map((piece) => (Array.isArray(piece) ? this.sum(piece, setting).toFixed(1) : piece));
        element.setAttribute(name, written.join(""));
      }
    }
    this.readouts.forEach((readout, k) => (readout.textContent = this.lookUp(this.numbers.readouts[k], setting)));
    this.sliders.forEach((slider, k) => (slider.value = Number(slider.min) + setting[k] * slider.step));
  }

  get inWords() {
    return this.readouts.map(({ dataset, textContent }) => `${dataset.readout} ${textContent}`).join(", ");
  }

  // The reader has moved something, which ends any sweep.
  take(setting) {
    this.show(setting);
    this.stop();
  }

  stop() {
    this.frame = cancelAnimationFrame(this.frame);
    this.button.textContent = calm.matches ? "Next position" : "Play";
    for (const slider of this.sliders) slider.ariaValueText = this.inWords;
  }

  play() {
    const { sweep } = this.numbers;
    if (calm.matches) return this.finish(sweep[this.waypoint++ % sweep.length]);
    this.button.textContent = "Stop";
    this.travel(sweep[0], sweep.slice(1));
  }

  travel(from, [to, ...rest]) {
    if (!to) return this.finish(from);
    const length = CROSSING_MS * Math.max(...from.map((stop, k) => Math.abs(to[k] - stop) / this.numbers.counts[k]));
    const start = performance.now() + PAUSE_MS;
    const advance = (now) => {
      const share = Math.min(1, Math.max(0, (now - start) / length));
      const eased = (1 - Math.cos(Math.PI * share)) / 2;
      this.show(from.map((stop, k) => Math.round(stop + eased * (to[k] - stop))));
      if (share < 1) this.frame = requestAnimationFrame(advance);
      else this.travel(to, rest);
    };
    this.frame = requestAnimationFrame(advance);
  }

  finish(setting) {
    this.take(setting);
    this.status.textContent = this.inWords;
  }

  allowDragging(panel) {
    const grips = [...panel.querySelectorAll("[data-grip]")].map(({ dataset }) => this.numbers.grips[dataset.grip]);
    const pointOf = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(panel.getScreenCTM().inverse());
    let [held, mayScrollFrom] = [null, null];
    const follow = (event) => held && this.take(this.nearest(held, pointOf(event)));

    panel.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      held = leastBy(grips, (grip) => this.gap(grip, this.setting, pointOf(event)) - RING_FIRST * grip.isPoint);
      mayScrollFrom = event.pointerType === "mouse" || event.target.dataset.grip ? null : event;
      panel.setPointerCapture(event.pointerId);
      if (event.pointerType === "mouse") follow(event);
    });
    panel.addEventListener("pointermove", (event) => {
      if (mayScrollFrom && isSideways(mayScrollFrom, event)) mayScrollFrom = null;
      if (!mayScrollFrom) follow(event);
    });
    panel.addEventListener("pointerup", follow);
    panel.addEventListener("lostpointercapture", () => (held = null));
    // A finger that lands on a grip drags it in any direction. Anywhere else it may still scroll the page.
    panel.addEventListener("touchstart", (event) => event.target.dataset.grip && event.preventDefault(), { passive: false });
  }

  gap(grip, setting, point) {
    return distanceToSegment(point, grip.ends.map((sum) => this.sum(sum, setting)));
  }

  nearest(grip, point) {
    const { counts, snaps } = this.numbers;
    const vary = (settings, k) => settings.flatMap((each) => Array.from({ length: counts[k] }, (_, stop) => each.with(k, stop)));
    const best = leastBy(grip.controls.reduce(vary, [this.setting]), (setting) => this.gap(grip, setting, point));
    const marked = best.map((stop, k) => (grip.controls.includes(k) ? (snaps[k] ?? stop) : stop));
    return this.gap(grip, marked, point) <= SNAP ? marked : best;
  }
}

for (const figure of document.querySelectorAll("figure.live")) new LiveFigure(figure);
