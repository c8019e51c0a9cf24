"""Brute force that shares no code with the solver."""

from fractions import Fraction
from itertools import combinations, pairwise, product

FAR = 10**6


def draw(rng, model, weighted=True):
    """Small readings that are full of ties, zeros and repeats."""
    n, top = rng.randint(1, 6), rng.choice([2, 4, 12])
    y = [Fraction(rng.randint(-top, top), rng.choice([1, 1, 1, 2])) for _ in range(n)]
    x = [1] * n if model == "constant" else [rng.randint(-2, 3) for _ in range(n)]
    weights = [rng.choice([0, 1, 1, 2, 3]) for _ in range(n)] if weighted and rng.random() < 0.4 else None
    return x, y, weights


def loss_of(name, setting=None):
    return {
        "squared": lambda e: e * e,
        "absolute": abs,
        "max": abs,
        "zero-one": lambda e: int(e != 0),
        "pinball": lambda e: max(setting * e, (setting - 1) * e),
        "huber": lambda e: e * e / 2 if abs(e) <= setting else setting * (abs(e) - Fraction(setting) / 2),
        "lp": lambda e: float(abs(e)) ** float(setting),
    }[name]


def risk_of(loss, x, y, weights=None, worst=False):
    def risk(*parameters):
        w0, w1 = (0, *parameters)[-2:]
        losses = [w * loss(Fraction(v) - w0 - w1 * u) for u, v, w in zip(x, y, weights or [1] * len(y), strict=True)]
        return max(losses) if worst else sum(losses) / Fraction(len(y))

    return risk


def kinks_of(x, y, offsets=(0,)):
    return {Fraction(v + offset) / u for u, v in zip(x, y, strict=True) if u for offset in offsets}


def balance_points(x, y):
    """Where two readings are missed by the same amount."""
    pairs = product(combinations(zip(x, y, strict=True), 2), (1, -1))
    return {Fraction(b + sign * d) / (a + sign * c) for ((a, b), (c, d)), sign in pairs if a + sign * c}


def with_vertices(risk, kinks):
    """The kinks, two far points, and the vertex of the parabola through each stretch between them."""
    points = sorted({*kinks, Fraction(-FAR), Fraction(FAR)})
    for left, right in pairwise(list(points)):
        centre, step = (left + right) / 2, (right - left) / 2
        bend = risk(left) + risk(right) - 2 * risk(centre)
        if bend > 0 and left < (vertex := centre - step * (risk(right) - risk(left)) / (2 * bend)) < right:
            points.append(vertex)
    return points


def lines_through(x, y, offsets=(0,)):
    points = {(u, v + offset) for u, v in zip(x, y, strict=True) for offset in offsets}
    slopes = (((a, b), Fraction(d - b) / (c - a)) for (a, b), (c, d) in combinations(points, 2) if a != c)
    return {(b - slope * a, slope) for (a, b), slope in slopes}


def least(risk, candidates, slack=0):
    risks = {candidate: risk(*candidate) for candidate in candidates}
    lowest = min(risks.values())
    return sorted(candidate for candidate, value in risks.items() if value <= lowest + slack), lowest


def is_within(point, others):
    """Whether a point of the plane lies on a segment or in a triangle of the others."""

    def side(a, b):
        return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])

    on_edge = any(side(a, b) == 0 and min(a, b) <= point <= max(a, b) for a, b in combinations(others, 2))
    turns = ([side(a, b), side(b, c), side(c, a)] for a, b, c in combinations(others, 3))
    return point in others or on_edge or any(min(turn) > 0 or max(turn) < 0 for turn in turns)


def corners_of(points):
    return [point for point in points if not is_within(point, [other for other in points if other != point])]


def zoom(risk, low, high):
    """The least of a function of one float, from ever finer grids."""
    for steps in (4000, *[20] * 10):
        step = (high - low) / steps
        best = min((low + step * k for k in range(steps + 1)), key=risk)
        low, high = max(low, best - step), min(high, best + step)
    return best
