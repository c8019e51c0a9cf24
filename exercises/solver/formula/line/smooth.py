"""A line's risk and its derivatives as intervals, and Newton's method on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import sympy
from gmpy2 import mpq
from mpmath import iv, mp

from exercises.maths.intervals import Bounds, Real, around, high, hull, low, middle, within
from exercises.maths.numbers import fraction
from exercises.solver.formula.bounds import DIGITS, enclose, reported
from exercises.solver.formula.line.quadratics import is_continuous
from exercises.solver.formula.piece import Piece
from exercises.solver.formula.points import inside
from exercises.solver.formula.terms import Term
from exercises.solver.minimum import Minimum, not_established
from exercises.solver.named.readings import Reading
from exercises.solver.named.squared import best_line

Pair = tuple[Real, Real]
Box = tuple[Bounds, Bounds]  # intercepts and slopes

_MOST_STEPS = 800
_MOST_HALVINGS = 200
_NEAR = mp.mpf("1e-20")


@dataclass(frozen=True)
class Share:
    """One reading's part of the risk, as a function of its prediction."""

    term: Term
    pieces: list[Piece]

    @cached_property
    def x(self) -> Bounds:
        return around(self.term.x)

    @cached_property
    def spans(self) -> list[tuple[Real, Real]]:
        return [piece.span() for piece in self.pieces]

    def touching(self, u: Bounds) -> list[tuple[Piece, Bounds]]:
        """Each piece that these predictions reach, with the part of them that lies in it."""
        parts = [(max(start, low(u)), min(end, high(u))) for start, end in self.spans]
        return [(piece, iv.mpf(part)) for piece, part in zip(self.pieces, parts, strict=True) if part[0] <= part[1]]

    def floor(self, u: Bounds) -> Real:
        return min((piece.floor(part) for piece, part in self.touching(u)), default=mp.inf)

    def may_jump(self) -> bool:
        """Whether it may be discontinuous. Bounds on the pieces would miss the value at a jump."""
        has_edge = self.pieces[0].start.is_finite or self.pieces[-1].end.is_finite
        return self.term.share.has(sympy.sign) and (has_edge or not is_continuous(self.term, self.pieces))

    def is_convex(self) -> bool:
        """Whether it can be shown to be convex."""
        joins = [(enclose(a.end.exact), a.slope, b.slope) for a, b in pairwise(self.pieces)]
        return (
            is_continuous(self.term, self.pieces)
            and all(piece.is_convex for piece in self.pieces)
            and all(low(enclose(after - before, at)) > -_NEAR for at, before, after in joins)
        )


class RiskBounds(NamedTuple):
    """Bounds over a box on the risk, on its gradient, and on the entries aa, ab and bb of its Hessian."""

    risk: Bounds
    gradient: Sequence[Bounds]
    hessian: Sequence[Bounds]
    is_smooth: bool  # no kink runs through the box

    def is_strictly_convex(self) -> bool:
        aa, ab, bb = self.hessian
        return bool(low(aa) > 0 and low(aa * bb - ab**2) > 0)


def risk_bounds(shares: list[Share], box: Box, centre: Real = 0) -> RiskBounds | None:
    """Bounds on the risk and its derivatives by the height at `centre` and the slope. None if it may be undefined."""
    sums, is_smooth = [iv.mpf(0)] * 6, True
    for share in shares:
        lever = share.x - centre
        u = box[0] + box[1] * lever
        touched = share.touching(u)
        if not touched or low(touched[0][1]) > low(u) or high(touched[-1][1]) < high(u):
            return None
        is_smooth &= len(touched) == 1
        value, slope, curvature = (
            hull([enclose(getattr(piece, part), reached) for piece, reached in touched])
            for part in ("function", "slope", "curvature")
        )
        parts = (value, slope, slope * lever, curvature, curvature * lever, curvature * lever**2)
        sums = [total + part for total, part in zip(sums, parts, strict=True)]
    return RiskBounds(sums[0], sums[1:3], sums[3:], is_smooth)


def _at_point(shares: list[Share], line: Pair) -> RiskBounds | None:
    return risk_bounds(shares, (iv.mpf(line[0]), iv.mpf(line[1])))


def descend(shares: list[Share], line: Pair) -> Box | None:
    """A narrow box about the stationary point that damped Newton steps lead to, or None if they lead to none."""
    here, damping = _at_point(shares, line), mp.mpf(1)
    for _ in range(_MOST_STEPS):
        if here is None:
            return None
        step, tolerance = _newton_step(here, 0), (abs(line[0]) + abs(line[1]) + 1) / 10**DIGITS
        if step and max(map(abs, step)) < tolerance:
            return within(line[0], 100 * tolerance), within(line[1], 100 * tolerance)
        for _ in range(_MOST_HALVINGS):
            if step:
                trial = line[0] + step[0], line[1] + step[1]
                there = _at_point(shares, trial)
                gain = sum(middle(slope) * move for slope, move in zip(here.gradient, step, strict=True)) / 3
                if there and mp.isfinite(high(there.risk)) and low(there.risk) <= high(here.risk) + gain:
                    break
            step, damping = (
                ((step[0] / 2, step[1] / 2), damping) if step else (_newton_step(here, damping), damping / 4)
            )
        else:
            return None
        line, here = trial, there
    return None


def minimise_convex(shares: list[Share]) -> Minimum:
    """The minimum of a convex risk, which is its only stationary point."""
    starts = (descend(shares, start) for start in starting_lines(shares))
    box = next((box for box in starts if box), None)
    if box is None or (found := risk_bounds(shares, box)) is None:
        raise not_established("the risk is convex, but is level at no line that was found, so it may keep falling")
    near = [(share.term.x, share.touching(box[0] + box[1] * share.x + within(0, _NEAR))) for share in shares]
    if len({x for x, touched in near if all(piece.curvature != 0 for piece, _ in touched)}) < 2:
        raise not_established("the best line found may be only one corner of a flat region")
    return Minimum(((reported(box[0]), reported(box[1])),), False, reported(found.risk))


def starting_lines(shares: list[Share]) -> list[Pair]:
    """A level line inside the loss's domain, and the least-squares line."""
    first = shares[0].pieces[0]
    fitted = best_line([Reading(share.term.x, share.term.y, mpq(1)) for share in shares])
    w0, w1 = (middle(around(fraction(w))) for w in fitted)
    return [(middle(enclose(inside(first.start, first.end))), mp.mpf(0)), (w0 + mp.mpf(1) / 97, w1 + mp.mpf(1) / 89)]


def _newton_step(here: RiskBounds, damping: Real) -> Pair | None:
    (ga, gb), (aa, ab, bb) = map(middle, here.gradient), map(middle, here.hessian)
    aa, bb = aa + damping, bb + damping
    determinant = aa * bb - ab * ab
    if not (mp.isfinite(determinant) and aa > 0 and determinant > aa * bb / 10**DIGITS):
        return None
    return (ab * gb - bb * ga) / determinant, (ab * ga - aa * gb) / determinant
