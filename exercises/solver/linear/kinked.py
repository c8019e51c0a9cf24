"""The lowest point of a bowl with creases, by an exact active-set method.

Squared, absolute, pinball and hinge risk all have this shape, with either penalty.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gmpy2 import mpq

from exercises.solver.linear.elimination import ZERO, Row, combine, inner, moved, null_space, solve
from exercises.solver.named.deadline import Deadline


class Kink(NamedTuple):
    """The term max(0, level - normal·w)."""

    normal: Row
    level: mpq

    def gap(self, w: Row) -> mpq:
        return self.level - inner(self.normal, w)


class Bowl(NamedTuple):
    """wᵀ·bend·w/2 + tilt·w + the kinks. It must be convex and bounded below."""

    bend: Sequence[Row]
    tilt: Row
    kinks: Sequence[Kink]


class Bottom(NamedTuple):
    """A lowest point, and the share of each kink's slope, from 0 to 1, that makes the slopes there balance."""

    at: Row
    shares: Sequence[mpq]


def bottom(bowl: Bowl, deadline: Deadline) -> Bottom:
    """Goes downhill along the kinks that are held, and lets one go when its share would fall outside 0 to 1."""
    width, normals = len(bowl.tilt), [kink.normal for kink in bowl.kinks]
    w = [ZERO] * width
    shares = [mpq(kink.level > 0) for kink in bowl.kinks]  # 0 for a held kink
    held: list[int] = []
    seen: set[int] = set()
    is_cycling = False
    while True:
        deadline.check()
        smooth = [inner(row, w) + tilt for row, tilt in zip(bowl.bend, bowl.tilt, strict=True)]
        gradient = moved(smooth, -1, combine(shares, normals, width))
        if direction := _downhill(bowl, gradient, null_space((normals[i] for i in held), width)):
            length, crossed = _walk(bowl, w, direction, inner(gradient, direction), shares)
            is_cycling &= not length
            crossed = crossed[:1] if is_cycling else crossed
            w = moved(w, length, direction)
            for i in crossed:
                shares[i] = 1 - shares[i]
            if crossed:
                held.append(crossed[-1])
                shares[crossed[-1]] = ZERO
            continue
        needed = solve([[normals[i][j] for i in held] for j in range(width)], gradient, len(held))
        assert needed is not None
        balance = dict(zip(held, needed, strict=True))
        # Where many kinks meet, this could go round in circles. Bland's rule, one kink at a time, cannot.
        is_cycling |= (state := hash((*sorted(held), *shares))) in seen
        seen.add(state)
        if (loose := min((i for i, share in balance.items() if not 0 <= share <= 1), default=None)) is None:
            return Bottom(w, [balance.get(i, share) for i, share in enumerate(shares)])
        held.remove(loose)
        shares[loose] = mpq(balance[loose] > 1)


def _downhill(bowl: Bowl, gradient: Row, free: Sequence[Row]) -> list[mpq] | None:
    """Newton's step among the free directions, or a straight slope if there is one. None if it is level."""
    falls = [-inner(gradient, direction) for direction in free]
    if not any(falls):
        return None
    bent = [[inner(row, direction) for row in bowl.bend] for direction in free]
    bend = [[inner(left, right) for right in free] for left in bent]
    if (step := solve(bend, falls, len(free))) is None:
        straight = next(line for line in null_space(bend, len(free)) if inner(line, falls))
        step = straight if inner(straight, falls) > 0 else [-entry for entry in straight]
    return combine(step, free, len(gradient))


def _walk(bowl: Bowl, w: Row, direction: Row, slope: mpq, shares: Row) -> tuple[mpq, list[int]]:
    """How far to go, and the kinks met: to the last kink that is reached downhill, or else to the level point."""
    bend = inner(direction, (inner(row, direction) for row in bowl.bend))
    rates = (inner(kink.normal, direction) for kink in bowl.kinks)
    ahead = sorted(
        (bowl.kinks[i].gap(w) / rate, i, abs(rate)) for i, rate in enumerate(rates) if rate and (rate > 0) == shares[i]
    )
    length, crossed = ZERO, []
    for distance, i, jump in ahead:
        if slope + bend * distance >= 0:
            break
        length, slope = distance, slope + jump
        crossed.append(i)
    if not crossed:
        return -slope / bend, []
    return length, crossed
