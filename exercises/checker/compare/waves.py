"""Where to look for the zeros of sines, cosines and tangents, which go on without end."""

from collections.abc import Collection
from math import ceil

from gmpy2 import mpq

from exercises.checker.compare.polynomials import Branch, NotPolynomial, common_unit
from exercises.checker.compare.program import Program, Step
from exercises.maths.arithmetic import ZERO, Exact

_PHASE_STEP, _OVER_A_PERIOD = mpq(3, 4), 7
_MOST_PLACES = 200


def is_wave(step: Step) -> bool:
    return step.operation == "function" and step.detail.zeros is None


def is_periodic(program: Program, slot: int, place: int) -> bool:
    """Whether a variable reaches the slot only through waves."""
    parts = program.moving_parts(slot, place, ends_at=is_wave)
    return all(program.steps[part].operation != "variable" for part in parts)


def through_periods(program: Program, branch: Branch, parts: Collection[int], edges: Collection[Exact]) -> list[Exact]:
    """Places among the edges, and for a period of all the waves together beyond them, after which nothing is new.

    Raises `NotPolynomial` if the waves have no such period, or the places would be too many.
    """
    slopes = [abs(branch.line(step.inputs[0])[1]) for step in map(program.steps.__getitem__, parts) if is_wave(step)]
    period, gap = _OVER_A_PERIOD / common_unit(slopes), _PHASE_STEP / max(slopes)
    start, end = min(edges, default=ZERO) - period, max(edges, default=-period / 2) + period
    if end - start > _MOST_PLACES * gap:
        raise NotPolynomial
    return [gap * step for step in range(ceil(start / gap) - 1, ceil(end / gap) + 1)]
