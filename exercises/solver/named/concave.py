"""Lp loss with p < 1. The risk is concave between kinks, so a best fit hits as many readings as it has parameters."""

from collections.abc import Iterable
from itertools import combinations

import gmpy2
from gmpy2 import mpfr, mpq

from exercises.maths.radicals import powers_cancel
from exercises.solver.minimum import check_size
from exercises.solver.named.readings import Line, Reading

MOST_FOR_ONE_PARAMETER = 1000
MOST_FOR_A_LINE = 100


def best_slopes(readings: list[Reading], p: mpq, positive: bool) -> list[mpq]:
    """The best kinks. With `positive`, none if the risk is lower towards 0 than at any positive kink."""
    check_size(len(readings), MOST_FOR_ONE_PARAMETER, "lp loss with p < 1")
    kinks = {y / x for x, y, _ in readings if x}
    if positive:
        kinks = {max(kink, mpq()) for kink in kinks} | {mpq()}
    best = _least(readings, p, [(mpq(), kink) for kink in kinks])
    return [slope for _, slope in best if slope or not positive]


def best_lines(readings: list[Reading], p: mpq) -> list[Line]:
    check_size(len(readings), MOST_FOR_A_LINE, "a line under lp loss with p < 1")
    slopes = ((a, (b.y - a.y) / (b.x - a.x)) for a, b in combinations(readings, 2) if a.x != b.x)
    return _least(readings, p, {(a.y - slope * a.x, slope) for a, slope in slopes})


def _least(readings: list[Reading], p: mpq, lines: Iterable[Line]) -> list[Line]:
    """The best of the lines: the clearly worse are dropped, at ever higher precision, until the rest provably tie."""

    def misses(line: Line, sign: int = 1) -> list[tuple[mpq, mpq]]:
        return [(sign * weight, abs(y - line[0] - line[1] * x)) for x, y, weight in readings]

    left, bits = list(lines), 64
    while not all(powers_cancel(misses(left[0]) + misses(line, -1), p) for line in left[1:]):
        with gmpy2.context(precision=bits):
            power = mpfr(p)
            totals = [sum(weight * mpfr(miss) ** power for weight, miss in misses(line)) for line in left]
            bar = min(totals) * (1 + mpfr(2) ** (24 - bits))
        left, bits = [line for line, total in zip(left, totals, strict=True) if total <= bar], 2 * bits
    return left
