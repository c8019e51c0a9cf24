"""Pinball loss, by weighted quantiles. Absolute loss has the minimisers of tau = 1/2."""

from math import inf
from operator import itemgetter

from gmpy2 import mpq

from exercises.solver.minimum import unbounded
from exercises.solver.named.readings import Line, Reading, Stretch, levelled, steepest
from exercises.solver.named.region import corners
from exercises.solver.named.tangents import Tangent, lowest


def best_slopes(readings: list[Reading], tau: mpq) -> Stretch:
    """The best slopes: the kinks y/x at which the risk stops falling and starts to rise."""
    kinks = sorted(((y / x, weight * abs(x)) for x, y, weight in readings if x), key=itemgetter(0))
    slope = -sum(weight * x * (tau if x > 0 else tau - 1) for x, _, weight in readings)
    start = -inf
    for kink, jump in kinks:
        if slope < 0:
            start = kink
        slope += jump
        if slope > 0:
            return start, kink
    return start, inf


def best_lines(readings: list[Reading], tau: mpq) -> list[Line]:
    """The corners of the best lines. A search over the slope finds one, and complementary slackness the rest."""
    if tau in (0, 1):
        raise unbounded(f"with tau = {tau}, every line {'above' if tau else 'below'} all the readings costs nothing")

    def tangent_at(slope: mpq) -> Tangent:
        pulls = zip(readings, _fit(readings, slope, tau)[1], strict=True)
        forces = [(weight * pull, x, y) for (x, y, weight), pull in pulls]
        rise = -sum(force * x for force, x, _ in forces)
        return Tangent(slope, sum(force * y for force, _, y in forces) + slope * rise, rise)

    limit = steepest(readings)
    found = lowest(tangent_at, -limit, limit)
    left, right = (_fit(readings, slope, tau)[1] for slope in found.witnesses)
    bands = [(-inf if a == b == tau - 1 else 0, inf if a == b == tau else 0) for a, b in zip(left, right, strict=True)]
    return corners(readings, bands, (_fit(readings, found.at, tau)[0], found.at), limit)


def _fit(readings: list[Reading], slope: mpq, tau: mpq) -> tuple[mpq, list[mpq]]:
    """A best intercept, and each loss's slope there. The readings on the line share what makes these balance."""
    level = levelled(readings, slope)
    intercept, _ = best_slopes(level, tau)
    above = sum(weight for _, y, weight in level if y > intercept)
    below = sum(weight for _, y, weight in level if y < intercept)
    on = sum(weight for _, y, weight in level if y == intercept)
    rest, shared = tau - 1, (below * (1 - tau) - above * tau) / on
    return intercept, [tau if y > intercept else rest if y < intercept else shared for _, y, _ in level]
