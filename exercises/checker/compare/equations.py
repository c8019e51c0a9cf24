"""An equation is the key if the two have the same roots, and vanish equally fast at each."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from sympy import E, Expr, Pow

from exercises.checker.budget import Undecided
from exercises.checker.compare.comparison import Comparison, Pair, Sample
from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.program import Point
from exercises.checker.compare.sampler import Sampler
from exercises.checker.compare.samples import FINEST_CONSTANT, finest_constant, line_samples, piece_samples
from exercises.maths.arithmetic import Ball, Exact, Gap, Value, is_undefined, magnitude_of, rational_near, sign_of
from exercises.maths.functions import TRANSCENDENTAL

SIZES = (1, 2, 4)  # fewer than for expressions, since each needs its roots found
_NEAR, _NEARER = 2**200, 2**260  # the inverse distances from a root at which the two sides are compared


class Fault(Enum):
    EXTRA_ROOT = auto()
    MISSING_ROOT = auto()
    VANISHING_FACTOR = auto()


class Mismatch(NamedTuple):
    fault: Fault
    sample: Sample


def is_transcendental(equation: Expr) -> bool:
    """Whether its roots have to be searched for numerically."""
    return bool(equation.has(*TRANSCENDENTAL) or any(power.base is E for power in equation.atoms(Pow)))


def mismatch(comparison: Comparison) -> Mismatch | None:
    """Where the two equations differ, or `None` if they do not. Raises `InvalidAnswer` if neither is sure."""
    shares_a_root = False
    ratios = set()
    for pair in comparison.pairs(SIZES):
        if pair.layout:
            raise Undecided("an equation cannot hold matrices")
        if pair.key == pair.response:
            shares_a_root = True
            continue
        kinks = Kinks(pair.program, roots_of=(pair.key, pair.response))
        for sample in _samples(pair, kinks, comparison.sampler):
            fault = fault_at(sample, kinks, comparison.sampler)
            if fault and not is_degenerate(sample, kinks, comparison):
                return Mismatch(fault, sample)
            shares_a_root |= _is_zero(sample.key) and _is_zero(sample.response)
            if not shares_a_root:
                ratios.add(_exact_ratio(sample))
    if not shares_a_root and (len(ratios) > 1 or None in ratios):  # a constant multiple needs no root to show it
        raise Undecided("no solution of it was found")
    return None


def _samples(pair: Pair, kinks: Kinks, sampler: Sampler) -> Iterator[Sample]:
    variables = pair.program.variables
    for scale, choices in product((4,) if pair.has_data else (4, 1, 30), sampler.settings(variables, 1)):
        start = pair.at(sampler.generic(variables, scale, choices))
        if finest_constant(start) > FINEST_CONSTANT:
            raise Undecided("its numbers have too many digits")
        if start.difference is Gap.UNKNOWN and scale == 4:
            raise Undecided
        yield start
        if pair.has_data:
            yield from _data_samples(start, kinks, sampler)
            continue
        if scale == 4 and variables:
            yield from piece_samples(start, kinks, sampler, on_kinks=True)
        for place in range(len(variables) if len(variables) > 1 else 0):
            yield from line_samples(start, kinks, sampler, place)


def _data_samples(start: Sample, kinks: Kinks, sampler: Sampler) -> Iterator[Sample]:
    """Samples on lines through a random point. Whatever those miss is a degenerate dataset."""
    pair = start.pair
    ends = {None: (1,), 1: (1,), 3: (1, 3), 4: (1,)}.get(pair.size, ())
    parameters = [place for place, variable in enumerate(pair.program.variables) if not variable.position]
    readings = [place for place, variable in enumerate(pair.program.variables) if variable.position in ends]
    for place in parameters + readings:
        for sample in line_samples(start, kinks, sampler, place):
            yield sample
            # Data may put a root of the key on a pole of the response, as ybar = 0 does for ybar/h = 1.
            if sample.response is Gap.POLE and place in parameters and Ball not in map(type, sample.point):
                for reading in readings:
                    yield from line_samples(sample, kinks, sampler, reading)


def fault_at(sample: Sample, kinks: Kinks, sampler: Sampler) -> Fault | None:
    key, response = sample.key, sample.response
    if key is Gap.UNKNOWN or response is Gap.UNKNOWN or not (_is_zero(key) or _is_zero(response)):
        return None
    if _is_zero(key) and _is_zero(response):
        return None if kinks.has_jumps or _vanish_alike(sample, sampler) else Fault.VANISHING_FACTOR
    other = sample.pair.response if _is_zero(key) else sample.pair.key
    if sample.values[other] is Gap.POLE and sample.pair.has_data:
        # A pole that no parameter can leave, as in ybar/xbar, belongs to the dataset.
        beside = sample.pair.at(_shifted(sample, _direction(sample, sampler), _NEAR))
        if is_undefined(beside.values[other]):
            return None
    return Fault.MISSING_ROOT if _is_zero(key) else Fault.EXTRA_ROOT


def is_degenerate(sample: Sample, kinks: Kinks, comparison: Comparison) -> bool:
    """Whether the readings have no spread. One or two always lie on a line, so count only a fault due to `n`."""
    pair = sample.pair
    if pair.size not in (1, 2):
        return any(len(set(readings)) == 1 for readings in sample.series().values())
    values = dict(zip(pair.program.variables, sample.point, strict=True))
    thrice = comparison.pair(3 * pair.size)
    originals = [each._replace(position=(each.position + 2) // 3) for each in thrice.program.variables]
    if not set(originals) <= set(values):
        return True
    repeated = thrice.at(tuple(values[variable] for variable in originals))
    return _state(repeated) == _state(sample) and (
        not _is_zero(sample.key)
        or not _is_zero(sample.response)
        or fault_at(repeated, kinks, comparison.sampler) is not None
    )


def _exact_ratio(sample: Sample) -> Exact | None:
    is_exact = {Ball, Gap}.isdisjoint(map(type, (sample.key, sample.response)))
    return sample.response / sample.key if is_exact and sample.key else None


def _state(sample: Sample) -> tuple[bool, bool]:
    return _is_zero(sample.key), _is_zero(sample.response)


def _is_zero(value: Value) -> bool:
    return type(value) is not Gap and not sign_of(value)


def _vanish_alike(root: Sample, sampler: Sampler) -> bool:
    """Whether the ratio of the two stays put as the root is approached, from either side."""
    direction = _direction(root, sampler)
    for side in (1, -1):
        near, nearer = (root.pair.at(_shifted(root, direction, side * closeness)) for closeness in (_NEAR, _NEARER))
        sides = (near.key, near.response, nearer.key, nearer.response)
        if any(type(value) is Gap or _is_zero(value) for value in sides):
            continue
        key, response, nearer_key, nearer_response = map(magnitude_of, sides)
        if abs((response - key) - (nearer_response - nearer_key)) > 4:
            return False
    return True


def _direction(sample: Sample, sampler: Sampler) -> Point:
    """A random direction in which the parameters move and the data stay, unless there are only data."""
    variables = sample.pair.program.variables
    movable = [variable for variable in variables if not variable.domain.is_whole]
    moving = [variable for variable in movable if not variable.position] or movable
    return tuple(sampler.uniform() if variable in moving else 0 for variable in variables)


def _shifted(sample: Sample, direction: Point, closeness: int) -> Point:
    return tuple(
        rational_near(value) + step / closeness if step else value
        for value, step in zip(sample.point, direction, strict=True)
    )
