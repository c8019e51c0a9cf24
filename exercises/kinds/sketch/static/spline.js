// The curve through a sketch's points. It is `spline.py`, which explains it and is what gets judged.

const STEPS = 16;
export const within = (value, low, high) => Math.min(Math.max(value, low), high);

export function outline(points, left, right) {
  const chords = points.slice(1).map((end, k) => (end.y - points[k].y) / (end.x - points[k].x));
  const slopes = points.map((_, k) => slopeAt(k, points, chords));
  const pieces = chords.map((chord, k) => {
    const beside = (other) => {
      const slope = other === null ? chord : 2 * chord - other;
      return slope * chord > 0 ? slope : 0;
    };
    return [points[k], points[k + 1], slopes[k] ?? beside(slopes[k + 1]), slopes[k + 1] ?? beside(slopes[k])];
  });
  const [first, last] = [points[0], points.at(-1)];
  return [
    ...(left < first.x ? [[left, first.y + pieces[0][2] * (left - first.x)]] : []),
    ...pieces.flatMap((piece) => Array.from({ length: STEPS }, (_, step) => along(piece, step / STEPS))),
    [last.x, last.y],
    ...(last.x < right ? [[right, last.y + pieces.at(-1)[3] * (right - last.x)]] : []),
  ];
}

function slopeAt(k, points, chords) {
  const isSmooth = (place) => 0 < place && place < chords.length && !points[place].corner;
  if (!isSmooth(k)) return null;
  const [before, after] = [chords[k - 1], chords[k]];
  if (before * after <= 0) return 0;
  let weights = [points[k + 1].x - points[k].x, points[k].x - points[k - 1].x];
  if (isSmooth(k - 1) && isSmooth(k + 1)) {
    const least = 1e-9 * Math.abs(before + after);
    weights = [Math.abs(chords[k + 1] - after) + least, Math.abs(before - chords[k - 2]) + least];
  }
  const steepest = 3 * Math.min(Math.abs(before), Math.abs(after));
  return within((weights[0] * before + weights[1] * after) / (weights[0] + weights[1]), -steepest, steepest);
}

function along([start, end, leaves, arrives], t) {
  const [width, rise] = [end.x - start.x, end.y - start.y];
  const chord = rise / width;
  const share = (chord - leaves) * (arrives - chord) > 0 ? within((arrives - chord) / (arrives - leaves), 0.1, 0.9) : 0.5;
  const [near, far] = [(2 / 3) * share * width, (2 / 3) * (1 - share) * width];
  const [a, b, c] = [3 * (1 - t) ** 2 * t, 3 * (1 - t) * t ** 2, t ** 3];
  return [start.x + a * near + b * (width - far) + c * width, start.y + a * near * leaves + b * (rise - far * arrives) + c * rise];
}
