"""Where a key and a response are compared, so that every piece between their kinks is visited."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress, cycle

from gmpy2 import mpq

from exercises.checker.budget import Undecided
from exercises.checker.compare.cells import Space
from exercises.checker.compare.comparison import Pair, Sample
from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.lines import Line
from exercises.checker.compare.polynomials import NotPolynomial
from exercises.checker.compare.program import FIRST_PRECISION
from exercises.checker.compare.sampler import Sampler
from exercises.checker.read.domains import Domain
from exercises.maths.arithmetic import Arithmetic, Ball, Gap, Number, bits_of
from exercises.maths.roots import is_narrowed

FINEST_CONSTANT = 130  # bits; past this, a narrowed root no longer tells nearby constants apart
_SCALES = [mpq(4), mpq(1), mpq(16), mpq(1, 4), mpq(2), mpq(100), mpq(1, 64), mpq(1), mpq(1, 4096), mpq(10**6)]
_TIED_SAMPLES = 12
_FEW_VARIABLES = 4
_OUT_OF_REACH = "it changes at places that are too many, too far off or too close together to try"


def generic_samples(pair: Pair, sampler: Sampler) -> Iterator[Sample]:
    """Two random points that have a value. Whole numbers need more, since they are few and have parity."""
    variables = pair.program.variables
    wanted = 24 if any(variable.domain is Domain.INTEGER for variable in variables) else 2 if variables else 1
    if any(variable.domain.choices for variable in variables):
        for scale, choices in zip(cycle(_SCALES[:5]), sampler.settings(variables, max(wanted, 4))):
            yield pair.at(sampler.generic(variables, scale, choices))
        return
    for scale in (_SCALES * 3)[: wanted + len(_SCALES) - 2]:
        sample = pair.at(sampler.generic(variables, scale))
        yield sample
        wanted -= sample.difference is not Gap.UNKNOWN
        if not wanted:
            return


def choices_at(sample: Sample) -> tuple[Number, ...]:
    """The values of the variables that have only two."""
    return tuple(compress(sample.point, (variable.domain.choices for variable in sample.pair.program.variables)))


def piece_samples(
    start: Sample, kinks: Kinks, sampler: Sampler, *, on_kinks: bool, others: Sequence[Sample] = ()
) -> Iterator[Sample]:
    """Samples in every cell if they can be listed; otherwise on lines through those that turn up, and with ties.

    Lines go through `others` too, if these differ from `start` in a variable that has only two values.
    """
    pair = start.pair
    variables, size = pair.program.variables, pair.size or 0
    lists_cells, walks = size <= 3, size <= 4
    if pair.layout:
        lists_cells = len(variables) <= _FEW_VARIABLES
        walks = lists_cells or pair.layout.is_first
    if lists_cells:
        with suppress(NotPolynomial):
            yield from explored(start, kinks, Space(pair.program, kinks, sampler, on_kinks=on_kinks))
            return
    if walks:
        yield from _walk(start, kinks, sampler, most_lines=5 if pair.has_data else 12 + 6 * len(variables))
        for other in (other for other in others if choices_at(other) != choices_at(start)):
            yield from _walk(other, kinks, sampler, most_lines=len(variables))
    if len(variables) > 1:
        for scale in _SCALES[:: 2 if pair.has_data else 1]:
            yield pair.at(sampler.generic(variables, scale))
        for _ in range(_TIED_SAMPLES):
            yield pair.at(sampler.tied(variables))


def line_samples(start: Sample, kinks: Kinks, sampler: Sampler, place: int) -> Iterator[Sample]:
    """Raises `Undecided` after the last if a piece of the line is out of reach."""
    line = Line(start.pair.program, kinks, sampler, start.point, place)
    yield from explored(start, kinks, line)
    if not line.is_sure:
        raise Undecided(_OUT_OF_REACH)


def finest_constant(sample: Sample) -> int:
    constants = zip(sample.values, sample.pair.program.depends_on, strict=False)
    return max((bits_of(value) for value, varies in constants if not varies and type(value) in (mpq, Ball)), default=0)


def explored(start: Sample, kinks: Kinks, region: Space | Line) -> Iterator[Sample]:
    """Samples on each piece of a region. An inner kink makes an outer one differ, so each new piece is asked anew."""
    pending, seen = [start], {kinks.pattern(start.values)}
    while pending:
        for sample in map(start.pair.at, region.points(pending.pop().values)):
            yield sample
            yield from _blurred(sample)
            if (pattern := kinks.pattern(sample.values)) not in seen:
                seen.add(pattern)
                pending.append(sample)


def _walk(start: Sample, kinks: Kinks, sampler: Sampler, most_lines: int) -> Iterator[Sample]:
    """Samples on lines. Each new piece, and each place where a kink comes nearest, starts further ones."""
    program = start.pair.program
    places = sorted(enumerate(program.variables), key=lambda pair: (pair[1].position > 0, sampler.random.random()))
    lines = deque((start, place) for place, _ in places)
    seen: set[object] = {(kinks.pattern(start.values), None)}
    # A line along each parameter and one reading is a must. Further ones should not use up the work allowed.
    least_lines = 1 + sum(not variable.position for variable in program.variables)
    enough = program.budget.left * (0.85 if start.pair.has_data else 0.5)
    for count in range(most_lines):
        if not lines or (count >= least_lines and program.budget.left < enough):
            return
        base, place = lines.popleft()
        line = Line(program, kinks, sampler, base.point, place)
        for sample in explored(base, kinks, line):
            yield sample
            find = (kinks.pattern(sample.values), place if sample.point[place] in line.roots else None)
            if find not in seen and Ball not in map(type, sample.point):
                seen.add(find)
                lines.extend((sample, other) for other, _ in places if other != place)
        if base is start and not line.is_sure:  # further lines may start at extremes, from which much is out of reach
            raise Undecided(_OUT_OF_REACH)


def _blurred(sample: Sample) -> Iterator[Sample]:
    """The sample with an interval round each narrowed root, which lets a kink there come out as zero."""
    if any(map(is_narrowed, sample.point)) and finest_constant(sample) <= FINEST_CONSTANT:
        blurred = Arithmetic(FIRST_PRECISION).blurred
        yield sample.pair.at(tuple(blurred(value) if is_narrowed(value) else value for value in sample.point))
