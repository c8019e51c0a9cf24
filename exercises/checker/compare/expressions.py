"""Two expressions are equal if they agree on every piece, apart from singular points."""

from collections.abc import Iterator

from gmpy2 import mpq

from exercises.checker.budget import Undecided
from exercises.checker.compare.comparison import FIRST_SIZE, Comparison, Pair, Sample
from exercises.checker.compare.compiler import SIZE_VARIABLE
from exercises.checker.compare.kinks import Kinks, Pattern
from exercises.checker.compare.sampler import Sampler, allows, moved
from exercises.checker.compare.samples import generic_samples, piece_samples
from exercises.checker.read.vocabulary import Domain
from exercises.maths.arithmetic import Ball, Gap, bits_of, sign_of

SIZES = (1, 2, 4, 5, 6, 7, 8, 11)


def counterexample(comparison: Comparison, *, off_data: bool) -> Sample | None:
    """A point where the response is wrong, or `None` if it is the key. Raises `InvalidAnswer` if neither is sure."""
    has_value = is_unsettled = False
    for pair in comparison.pairs(SIZES):
        if pair.key == pair.response:
            has_value = True
            continue
        kinks = Kinks(pair.program)
        settled: dict[Pattern | None, bool] = {}
        for sample in samples_of(pair, kinks, comparison.sampler):
            if off_data and is_on_data(sample):
                continue
            if refutes(sample, comparison.sampler):
                return sample
            has_value |= type(sample.difference) is not Gap
            pattern = kinks.pattern(sample.values)
            settled[pattern] = settled.get(pattern, False) or Gap.UNKNOWN not in _gaps(sample)
        is_unsettled |= list(settled) == [None] or not all(sure for piece, sure in settled.items() if piece is not None)
    if is_unsettled:
        raise Undecided("its values are too large or too close to compare")
    if not has_value:
        raise Undecided("it has no value, as if it divided by zero or named a reading such as `y_0`")
    return None


def refutes(sample: Sample, sampler: Sampler) -> bool:
    if type(sample.difference) is not Gap:
        return sign_of(sample.difference) != 0
    sides = sample.pair.response, sample.pair.key
    return _only_one_is_undefined(sample, sampler, *sides) or _only_one_is_undefined(sample, sampler, *sides[::-1])


def is_on_data(sample: Sample) -> bool:
    """Whether a parameter equals a reading. Without a series, the other symbols are the readings."""
    parameters = list(sample.parameters().values())
    readings = [reading for series in sample.series().values() for reading in series]
    if not readings:
        return len(set(parameters)) < len(parameters)
    return any(parameter in readings for parameter in parameters)


def _gaps(sample: Sample) -> list[Gap]:
    return [value for value in (sample.key, sample.response, sample.difference) if type(value) is Gap]


def samples_of(pair: Pair, kinks: Kinks, sampler: Sampler) -> Iterator[Sample]:
    for sample in generic_samples(pair, sampler):
        yield sample
    if kinks.slots:
        yield from piece_samples(sample, kinks, sampler, on_kinks=kinks.has_jumps)


def _only_one_is_undefined(sample: Sample, sampler: Sampler, undefined: int, defined: int) -> bool:
    """Whether one side has a value and the other none, and not just at a singular point but a little way off too."""

    def holds(sample: Sample) -> bool:
        return sample.values[undefined] is gap and type(sample.values[defined]) is not Gap

    gap = sample.values[undefined]
    if not (gap is Gap.POLE or gap is Gap.OUTSIDE) or not holds(sample) or Ball in map(type, sample.point):
        return False
    if gap is Gap.POLE and sample.pair.size in (1, 2):  # too few readings for a spread or a line is singular too
        return False
    variables = sample.pair.program.variables
    if gap is Gap.POLE and SIZE_VARIABLE in variables:  # so are two distinct readings, unless the length is to blame
        shortest = sample.pair.at(moved(sample.point, variables.index(SIZE_VARIABLE), mpq(FIRST_SIZE)))
        if holds(shortest):
            return False
    return any(holds(_nearby(sample, sampler, side, whole_numbers_too=gap is Gap.POLE)) for side in (1, -1))


def _nearby(sample: Sample, sampler: Sampler, side: int, *, whole_numbers_too: bool) -> Sample:
    step = 2 ** (64 + max(map(bits_of, sample.point), default=0))
    point = []
    for variable, value in zip(sample.pair.program.variables, sample.point, strict=True):
        if variable.domain is not Domain.INTEGER:
            value += side * sampler.uniform() / step
        elif whole_numbers_too:
            leap = sampler.random.randint(100, 200)
            value += leap * (side if allows(variable, value - leap) else 1)
        point.append(value)
    return sample.pair.at(tuple(point))
