"""The lowest point of a convex function that is made of straight pieces."""

from collections.abc import Callable
from typing import NamedTuple

from gmpy2 import mpq


class Tangent(NamedTuple):
    at: mpq
    height: mpq
    slope: mpq

    def height_at(self, point: mpq) -> mpq:
        return self.height + self.slope * (point - self.at)


class Lowest(NamedTuple):
    """A lowest point, and where two tangents touch that together prove it to be one."""

    at: mpq
    height: mpq
    witnesses: tuple[mpq, mpq]


def crossing(left: Tangent, right: Tangent) -> mpq:
    return (left.height_at(0) - right.height_at(0)) / (right.slope - left.slope)


def lowest(tangent_at: Callable[[mpq], Tangent], low: mpq, high: mpq) -> Lowest:
    """The function's minimum, by cutting where a falling and a rising tangent cross until it passes through there.

    The function must fall at `low` and rise at `high`. Each cut at least quarters the product of the bracket's width
    and its range of slopes, and finds a new piece, so the search is short and ends exactly.
    """
    left, right = tangent_at(low), tangent_at(high)
    while True:
        cut = tangent_at(crossing(left, right))
        if cut.slope == 0:
            return Lowest(cut.at, cut.height, (cut.at, cut.at))
        if cut.height == left.height_at(cut.at):
            return Lowest(cut.at, cut.height, (left.at, right.at))
        left, right = (cut, right) if cut.slope < 0 else (left, cut)
