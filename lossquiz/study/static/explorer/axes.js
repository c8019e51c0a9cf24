// Between the values on a figure's axes and places in its SVG.

function axis([low, high, start, end]) {
  const least = (high - low) / 200;
  const step = [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(least))).find((each) => each >= least);
  const round = (value) => Number((Math.round(value / step) * step).toPrecision(14));
  return {
    low,
    high,
    step,
    round,
    place: (value) => start + ((value - low) / (high - low)) * (end - start),
    valueAt: (at) => Math.min(Math.max(round(low + ((at - start) / (end - start)) * (high - low)), low), high),
    holds: (at) => (at - start) * (at - end) <= 0,
  };
}

export function axesOf(svg) {
  const scales = svg.dataset.scales.split(" ").map(Number);
  return [axis(scales.slice(0, 4)), axis(scales.slice(4))];
}

export function placeOf(event, svg) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [x, y];
}
