import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import log, prod
from statistics import fmean, median

from tests.oracles.brute_force import best_constants, letters, part, risk, through_three_points


def zero_one_threshold(question, x, y):
    def share_wrong(t):
        return Fraction(sum((a > t) != b for a, b in zip(x, y, strict=True)), len(x))

    t, moved_to = (Fraction(question["given"][name]) for name in ("t", "moved_to"))
    cuts = [Fraction(k, 2) for k in range(-1, 2 * max(x) + 2, 2)]
    least = min(map(share_wrong, cuts))
    best = [cut for cut in cuts if share_wrong(cut) == least]
    stretches = {(max(a for a in x if a < cut), min(a for a in x if a > cut)) for cut in best}
    return {
        "share": share_wrong(t),
        "nudge": share_wrong(moved_to) - share_wrong(t),
        "cut": best[-1],
        "cuts": " or ".join(f"{low} < t < {high}" for low, high in stretches),
        "least": least,
    }


def cross_entropy(question, y, p, q):
    def average(chances):
        return fmean(-b * log(a) - (1 - b) * log(1 - a) for a, b in zip(chances, y, strict=True))

    def constant(h):
        return average([h] * len(y))

    asked = float(re.search(r"p = ([\d.]+)", part(question, "single")["prompt"])[1])
    assert len({sum(round(a) != b for a, b in zip(chances, y, strict=True)) for chances in (p, q)}) == 1
    best = min((Fraction(k, 420) for k in range(1, 420)), key=constant)
    return {
        "single": -log(1 - asked),
        "risk-p": average(p),
        "risk-q": average(q),
        "compare": letters(question, "compare", "and P fits" if average(p) < average(q) else "and Q fits"),
        "formula": constant,
        "constant": best,
        "least": constant(best),
    }


def train_vs_new(question):
    x, y, new_x, new_y = ([*map(int, question["given"][name].split(","))] for name in ("x", "y", "new_x", "new_y"))
    w = _best_slope(x, y)

    def copy(at):
        (nearest,) = [b for a, b in zip(x, y, strict=True) if abs(a - at) == min(abs(old - at) for old in x)]
        return nearest

    line, copier = risk("squared", new_x, new_y, w), risk("squared", [*map(copy, new_x)], new_y, 1)
    return {
        "slope": w,
        "line-training": risk("squared", x, y, w),
        "copier-training": risk("squared", [*map(copy, x)], y, 1),
        "line-new": line,
        "copier-new": copier,
        "pick": letters(question, "pick", "The line" if line < copier else "The copier"),
    }


def always_sometimes_never(question):
    answers = {}
    for each in question["parts"]:
        (fragment,) = [fragment for fragment in CLAIMS if fragment in each["prompt"]]
        outcomes = _outcomes(fragment)
        if each["kind"] == "list":
            fewest, most = each["length"]
            failures = [list(y) for y, holds in outcomes.items() if not holds and fewest <= len(y) <= most]
            answers[each["id"]] = failures[-1] if failures else "none"
        else:
            verdict = "Always" if all(outcomes.values()) else "Sometimes" if any(outcomes.values()) else "Never"
            answers[each["id"]] = letters(question, each["id"], verdict)
    return answers


@cache
def _outcomes(fragment):
    """Whether the claim holds, for every short list of a few values at x = 1, 2, 3 and so on."""
    lists = [y for n in (3, 4) for y in product([0, 1, 2, 5], repeat=n)]
    return {y: CLAIMS[fragment](range(1, len(y) + 1), y) for y in lists}


def _best_slope(x, y):
    a, b, _ = through_three_points(x, y)
    return -b / (2 * a)


def _at(loss, y, h):
    return risk(loss, [1] * len(y), y, Fraction(h))


def _mean(y):
    return _best_slope([1] * len(y), y)


def _variance(y):
    return _at("squared", y, _mean(y))


def _origin_misses(x, y):
    w = _best_slope(x, y)
    return [b - w * a for a, b in zip(x, y, strict=True)]


def _line(x, y):
    """The intercept and the slope, which is that of a line through the origin fitted to every pair's differences."""
    slope = _best_slope(*([a - b for a, b in product(values, repeat=2)] for values in (x, y)))
    return _mean([b - slope * a for a, b in zip(x, y, strict=True)]), slope


def _line_risk(x, y):
    intercept, slope = _line(x, y)
    return risk("squared", x, [b - intercept for b in y], slope)


def _largest_miss(y, h):
    return max(abs(b - h) for b in y)


def _absolute_fit_hits(x, y):
    w = min((Fraction(k, 24) for k in range(121)), key=lambda w: sum(abs(b - w * a) for a, b in zip(x, y, strict=True)))
    return any(b == w * a for a, b in zip(x, y, strict=True))


def _fewer_mistakes_cost_less(_, y):
    """A classifier that is always just right, against one that gets the last example wrong."""
    return 0.6 ** len(y) > 0.4 * prod(0.55 + 0.08 * b for b in y[1:])


CLAIMS = {
    "is one of the readings": lambda x, y: _mean(y) in y,
    "from the best constant under squared loss add up": lambda x, y: sum(b - _mean(y) for b in y) == 0,
    "larger than every reading": lambda x, y: _mean(y) > max(y),
    "are different numbers": lambda x, y: _mean(y) != median(y),
    "at least the average absolute": lambda x, y: _variance(y) >= _at("absolute", y, _mean(y)),
    "negative average": lambda x, y: any(_at("absolute", y, h) < 0 for h in range(-1, 7)),
    "every reading twice": lambda x, y: _variance(y * 2) == _variance(y),
    "loss above 0": lambda x, y: _variance(y) > 0,
    "Adding 5": lambda x, y: _variance([b + 5 for b in y]) > _variance(y),
    "absolute loss smallest": lambda x, y: len(best_constants("absolute", y)) == 1,
    "strictly below the median": lambda x, y: sum(b < median(y) for b in y) == sum(b > median(y) for b in y),
    "loss than the median": lambda x, y: _at("absolute", y, _mean(y)) < _at("absolute", y, median(y)),
    "at least the variance": lambda x, y: _at("squared", y, median(y)) >= _variance(y),
    "under squared loss, add up": lambda x, y: sum(_origin_misses(x, y)) == 0,
    "point of means": lambda x, y: _line(x, y)[0] + _line(x, y)[1] * _mean(x) == _mean(y),
    "has a higher average": lambda x, y: _line_risk(x, y) > _variance(y),
    "strictly lower average squared": lambda x, y: _line_risk(x, y) < _variance(y),
    "0–1 loss smallest": lambda x, y: [*Counter(y).values()].count(max(Counter(y).values())) == 1,
    "on a new reading": lambda x, y: any(_origin_misses(x[:-1], y[:-1])) or not any(_origin_misses(x, y)),
    "at least one reading": lambda x, y: 0 in _origin_misses(x, y),
    "some best line": _absolute_fit_hits,
    "greater than the standard": lambda x, y: min(_at("absolute", y, h) for h in y) ** 2 > _variance(y),
    "one standard deviation apart": lambda x, y: (_mean(y) - Fraction(median(y))) ** 2 <= _variance(y),
    "already the largest": lambda x, y: median([*sorted(y)[:-1], max(y) + 9]) == median(y),
    "less than the variance": lambda x, y: _line_risk(x, y) < _variance(y),
    "multiply to more": lambda x, y: len(set(y)) > 1 and _line(x, y)[1] * _line(y, x)[1] > 1,
    "the midrange": lambda x, y: _largest_miss(y, Fraction(min(y) + max(y), 2)) < _largest_miss(y, _mean(y)),
    "two classifiers": _fewer_mistakes_cost_less,
    "at least as well": lambda x, y: risk("squared", x, y, _best_slope(x, y)) >= _line_risk(x, y),
}
