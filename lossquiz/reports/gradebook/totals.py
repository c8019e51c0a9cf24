"""A student's total, exactly, as a pure function of their marks and the course's weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import NamedTuple


class Mark(NamedTuple):
    earned: Fraction
    possible: Fraction


@dataclass(frozen=True)
class Weighting:
    name: str
    weight: Decimal
    problem_sets: Sequence[int]
    drop_lowest: int = 0


def percentage(marks: Mapping[int, Mark], weightings: Sequence[Weighting]) -> Fraction | None:
    """The weighted total of the `marks` that count. A category with none passes its weight to the others."""
    if not weightings:
        share = _share(list(marks.values()), 0)
        return None if share is None else 100 * share
    total = weights = Fraction(0)
    for each in weightings:
        if (share := _share([marks[id] for id in each.problem_sets if id in marks], each.drop_lowest)) is not None:
            total, weights = total + share * (weight := Fraction(each.weight)), weights + weight
    return 100 * total / weights if weights else None


def _share(marks: Sequence[Mark], drop: int) -> Fraction | None:
    """The best share of the points that dropping some sets can leave. At least one set is kept.

    With sets of different sizes those need not be the lowest percentages. Keeping the sets that lie furthest above
    the current share can only raise it, and it is the best once that changes nothing (Dinkelbach's method).
    """
    unit = lcm(*(value.denominator for mark in marks for value in mark))
    whole = [[value.numerator * unit // value.denominator for value in mark] for mark in marks if mark.possible]
    if not whole:
        return None
    top, bottom = 0, 1
    while True:
        if drop:
            whole.sort(key=lambda mark: mark[1] * top - mark[0] * bottom)
        earned, possible = map(sum, zip(*whole[: max(len(whole) - drop, 1)], strict=True))
        if not drop or earned * bottom == top * possible:
            return Fraction(earned, possible)
        top, bottom = earned, possible
