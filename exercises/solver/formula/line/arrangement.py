"""A line under a loss made of parabolas and straight pieces.

Each knot of each reading draws a straight border in the (w0, w1) plane, and the risk is one quadratic in every cell.
So a minimum lies at a crossing of borders, or at the stationary point of an edge or of a cell.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations, groupby
from math import inf
from typing import NamedTuple

from gmpy2 import mpq

from exercises.maths.numbers import fraction, settle
from exercises.solver.formula.bounds import DIGITS
from exercises.solver.formula.line.quadratics import Parabola, QuadraticShare
from exercises.solver.minimum import Minimum, UnsettledError, check_size, never_reached, not_established, unbounded
from exercises.solver.named.readings import Line

MOST_WITH_KINKS = 150


class Quadratic(NamedTuple):
    """a w0² + 2 b w0 w1 + c w1² + d w0 + e w1 + f."""

    a: mpq
    b: mpq
    c: mpq
    d: mpq
    e: mpq
    f: mpq

    def at(self, line: Line) -> mpq:
        w0, w1 = line
        return (self.a * w0 + 2 * self.b * w1 + self.d) * w0 + (self.c * w1 + self.e) * w1 + self.f

    def bottom(self) -> Line | None:
        a, b, c, d, e, _ = self
        if a <= 0 or (determinant := a * c - b * b) <= 0:
            return None
        return (b * e - c * d) / (2 * determinant), (b * d - a * e) / (2 * determinant)

    def plus(self, x: mpq, parabola: Iterable[mpq]) -> "Quadratic":
        p, q, r = parabola
        return Quadratic(self.a + p, self.b + p * x, self.c + p * x * x, self.d + q, self.e + q * x, self.f + r)


def minimise_quadratic(shares: list[QuadraticShare]) -> Minimum:
    # With irrational coefficients rounded, values that agree this closely count as equal.
    blur = 0 if all(share.exact for share in shares) else mpq(1, 10**DIGITS)

    def risk(line: Line) -> mpq:
        return sum(share.at(line[0] + line[1] * share.x) for share in shares)

    def report(value: mpq) -> Fraction:
        return settle(fraction(value), fraction(blur))

    least, best = inf, {}
    for line, promised in _candidates(shares):
        # A cell's stationary point may lie outside it, so what it promises has to be checked.
        if promised <= least + blur and (value := risk(line)) <= least + blur:
            least, best[line] = min(least, value), value
    snapped = {
        tuple(round(w / blur) * blur for w in line) if blur else line for line in best if best[line] <= least + blur
    }
    lines = sorted(snapped)

    def is_best(line: Line) -> bool:
        return bool(risk(line) <= least + blur * 10 ** (DIGITS // 2))

    if any(share.knots for share in shares):
        _check_bounded(shares, lines, is_best)
    if flat := len(lines) > 1 and all(share.is_convex() for share in shares):
        lines = _hull(lines, blur)
    elif any(is_best(_part_way(first, second)) for first, second in combinations(lines, 2)):
        raise UnsettledError("Many lines are best, and under a loss that is not convex their region is not worked out.")
    return Minimum(tuple((report(w0), report(w1)) for w0, w1 in lines), flat, report(least))


def _candidates(shares: list[QuadraticShare]) -> Iterator[tuple[Line, mpq]]:
    if not any(share.knots for share in shares):
        yield _only_candidate(_sum((share.x, share.parabolas[0]) for share in shares))
        return
    check_size(len(shares), MOST_WITH_KINKS, "a line under a formula with kinks")
    # With a border for every reading, each cell has a corner, and runs off to infinity only between two edges.
    shares = [
        share if share.knots else share._replace(knots=[mpq()], parabolas=share.parabolas * 2) for share in shares
    ]
    for x, knot in {(share.x, knot) for share in shares for knot in share.knots}:
        yield from _along_border(shares, x, knot)
    if any(share.parabolas[end][0] < 0 for share in shares for end in (0, -1)):
        raise not_established("the loss of some reading has no lower bound")


def _only_candidate(risk: Quadratic) -> tuple[Line, mpq]:
    if (line := risk.bottom()) is not None:
        return line, risk.at(line)
    a, b, c, d, e, _ = risk
    level = a * c == b * b and min(a, c) >= 0 and (a * e, b * e) == (b * d, c * d) and (a or c or not (d or e))
    if level:
        raise unbounded("the risk is level along a whole line of fits")
    raise never_reached("the line", "moves further off")


def _along_border(shares: list[QuadraticShare], x: mpq, knot: mpq) -> Iterator[tuple[Line, mpq]]:
    """The candidates on one border, with their risks, found by turning a line about the point (x, knot)."""
    others = [share for share in shares if share.x != x]
    start = [(share.x, share.parabolas[0 if share.x > x else -1]) for share in others]
    own = [share for share in shares if share.x == x]
    below, above = (
        _sum([*start, *((x, share.parabolas[side(share.knots, knot)]) for share in own)])
        for side in (bisect_left, bisect_right)
    )
    crossings = sorted(
        ((k - knot) / (share.x - x), share.x, _change(share.parabolas[index : index + 2], share.x > x))
        for share in others
        for index, k in enumerate(share.knots)
    )
    previous = -inf
    for slope, changes in groupby([*crossings, (inf, x, (0, 0, 0))], key=lambda crossing: crossing[0]):
        yield from ((line, cell.at(line)) for cell in (below, above) if (line := cell.bottom()))
        left, centre, right = (below.at((knot - step * x, step)) for step in (-1, 0, 1))
        curvature, tilt = left + right - 2 * centre, (right - left) / 2
        if (previous == -inf and (curvature, -tilt) < (0, 0)) or (slope == inf and (curvature, tilt) < (0, 0)):
            raise never_reached("the line", "moves further off")
        turns = [-tilt / curvature] if curvature > 0 and previous < -tilt / curvature < slope else []
        for turn in turns + ([slope] if slope != inf else []):
            yield (knot - turn * x, turn), below.at((knot - turn * x, turn))
        for _, other, change in changes:
            below, above = below.plus(other, change), above.plus(other, change)
        previous = slope


def _change(pair: list[Parabola], rising: bool) -> tuple[mpq, ...]:
    return tuple(after - before if rising else before - after for before, after in zip(*pair, strict=True))


def _sum(parabolas: Iterable[tuple[mpq, Parabola]]) -> Quadratic:
    total = Quadratic(*[mpq()] * 6)
    for x, parabola in parabolas:
        total = total.plus(x, parabola)
    return total


def _check_bounded(shares: list[QuadraticShare], lines: list[Line], is_best: Callable[[Line], bool]) -> None:
    """Raises if the best lines are unbounded. They then hold a ray that turns about some x, beyond its last knot."""
    for w0, w1 in lines:
        for x in {share.x for share in shares}:
            turns = [abs((k - w0 - w1 * s.x) / (s.x - x)) for s in shares if s.x != x for k in s.knots]
            reach = max(turns, default=0) + 1
            if any(all(is_best((w0 - t * x, w1 + t)) for t in (far, 2 * far, 3 * far)) for far in (-reach, reach)):
                raise unbounded("the line can turn without end and lose nothing")


def _part_way(first: Line, second: Line) -> Line:
    share = mpq(1000, 2719)
    return first[0] + share * (second[0] - first[0]), first[1] + share * (second[1] - first[1])


def _hull(lines: list[Line], blur: mpq) -> list[Line]:
    """The corners of the convex hull of sorted points, sorted."""
    corners = set()
    for ordered in (lines, lines[::-1]):
        chain: list[Line] = []
        for point in ordered:
            while len(chain) > 1 and _turn(*chain[-2:], point) <= blur * 10 ** (DIGITS // 2):
                chain.pop()
            chain.append(point)
        corners.update(chain)
    return sorted(corners)


def _turn(*points: Line) -> mpq:
    (ax, ay), (bx, by), (cx, cy) = points
    return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
