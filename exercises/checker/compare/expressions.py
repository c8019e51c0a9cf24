"""Two expressions are equal if they agree on every piece, apart from singular points."""

from collections.abc import Iterator

from gmpy2 import mpq

from exercises.checker.budget import Undecided
from exercises.checker.compare.comparison import FIRST_SIZE, Comparison, Pair, Sample
from exercises.checker.compare.compiler import SIZE_VARIABLE
from exercises.checker.compare.kinks import Kinks, Pattern
from exercises.checker.compare.proof import proves_freely
from exercises.checker.compare.sampler import Sampler, allows, moved
from exercises.checker.compare.samples import choices_at, generic_samples, piece_samples
from exercises.maths.arithmetic import Ball, Gap, bits_of, sign_of

SIZES = (1, 2, 4, 5, 6, 7, 8, 11)
MOST_STARTS = 4  # of walks, with other choices for the two-valued symbols


def counterexample(comparison: Comparison, *, off_data: bool, tries_proof: bool = False) -> Sample | None:
    """A point where the response is wrong, or `None` if it is the key. Raises `InvalidAnswer` if neither is sure.

    With `tries_proof`, a long search is spared if the first point agrees and the normal form does the rest.
    """
    key, response = comparison.key, comparison.response
    has_value = is_unsettled = False
    for pair in comparison.pairs(SIZES):
        if pair.key == pair.response:
            has_value = True
            continue
        # Only the first sizes with a value are roomy enough to blame the response for being singular throughout.
        forgives_poles = has_value and pair.layout is not None
        kinks = Kinks(pair.program)
        settled: dict[Pattern | None, bool] = {}
        for sample in samples_of(pair, kinks, comparison.sampler):
            if off_data and is_on_data(sample):
                continue
            if not (forgives_poles and sample.response is Gap.POLE) and refutes(sample, comparison.sampler):
                return sample
            if tries_proof and (pair.has_data or kinks.slots) and proves_freely(key, response, comparison.symbols):
                return None
            tries_proof = False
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
    starts = {}
    for sample in generic_samples(pair, sampler):
        yield sample
        starts[choices_at(sample)] = sample
    if kinks.slots:
        others = [] if pair.size not in (None, 1) else list(starts.values())[:MOST_STARTS]
        yield from piece_samples(sample, kinks, sampler, on_kinks=kinks.has_jumps, others=others)


def _only_one_is_undefined(sample: Sample, sampler: Sampler, undefined: int, defined: int) -> bool:
    """Whether one side has a value and the other none, and not just at a singular point but a little way off too."""

    def holds(sample: Sample) -> bool:
        return sample.values[undefined] is gap and type(sample.values[defined]) is not Gap

    gap = sample.values[undefined]
    if not (gap is Gap.POLE or gap is Gap.OUTSIDE) or not holds(sample) or Ball in map(type, sample.point):
        return False
    if gap is Gap.POLE and sample.pair.layout and undefined == sample.pair.key:  # as an inverse where X is wide
        return False
    # Too few readings for a spread or a line is singular too.
    if gap is Gap.POLE and sample.pair.size in (1, 2) and not sample.pair.layout:
        return False
    variables = sample.pair.program.variables
    if gap is Gap.POLE and SIZE_VARIABLE in variables:  # so are two distinct readings, unless the length is to blame
        shortest = sample.pair.at(moved(sample.point, variables.index(SIZE_VARIABLE), mpq(FIRST_SIZE)))
        if holds(shortest):
            return False
    agree = all if gap is Gap.POLE and any(each.domain.choices and each.position for each in variables) else any
    return agree(holds(_nearby(sample, sampler, side, whole_numbers_too=gap is Gap.POLE)) for side in (1, -1))


def _nearby(sample: Sample, sampler: Sampler, side: int, *, whole_numbers_too: bool) -> Sample:
    step = 2 ** (64 + max(map(bits_of, sample.point), default=0))
    point = []
    for variable, value in zip(sample.pair.program.variables, sample.point, strict=True):
        if not variable.domain.is_whole:
            value += side * sampler.uniform() / step
        elif choices := variable.domain.choices:
            if whole_numbers_too and variable.position:  # data with some spread, and with a mean that is not 0
                value = mpq(choices[variable.position != 2 - (side < 0)])
        elif whole_numbers_too:
            leap = sampler.random.randint(100, 200)
            value += leap * (side if allows(variable, value - leap) else 1)
        point.append(value)
    return sample.pair.at(tuple(point))
