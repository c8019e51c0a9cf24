// A sketch as text, as `points.py` reads it.

export const MOST_POINTS = 30;
const NUMBER = String.raw`\s*([-+]?(?:\d{1,12}(?:\.\d{0,20})?|\.\d{1,20}))(?:\s*/\s*([1-9]\d{0,11}))?\s*`;
const POINT = new RegExp(String.raw`\(${NUMBER}[,;]${NUMBER}\)\s*(corner|kink|smooth)?[\s,;]*`, "giy");

// From left to right, or null if the text is not points on these axes.
export function pointsIn(text, [left, right], [bottom, top]) {
  const tidy = text.replaceAll("−", "-").trim();
  const found = [...tidy.matchAll(POINT)];
  const points = found
    .map(([, x, over = 1, y, under = 1, word = ""]) => ({ x: x / over, y: y / under, corner: /corner|kink/i.test(word) }))
    .sort((a, b) => a.x - b.x);
  const fits = ({ x, y }, place) =>
    left <= x && x <= right && bottom <= y && y <= top && !(x - points[place - 1]?.x < (right - left) / 10000);
  const isWhole = found.map(([all]) => all).join("") === tidy;
  return isWhole && points.length <= MOST_POINTS && points.every(fits) ? points : null;
}

const decimal = (number) => Number(number.toPrecision(12)).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 12, signDisplay: "negative" });
export const placeOf = ({ x, y }) => `(${decimal(x)}, ${decimal(y)})`;
export const asText = (points) => points.map((point) => placeOf(point) + (point.corner ? " corner" : "")).join(", ");
