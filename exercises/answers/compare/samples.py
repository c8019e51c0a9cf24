"""Where a key and a response are compared, so that every piece between their kinks is visited."""

from collections import deque
from collections.abc import Iterator

from gmpy2 import mpq

from exercises.answers.compare.arithmetic import Arithmetic, Ball, Gap, bits_of
from exercises.answers.compare.cells import cell_points
from exercises.answers.compare.draws import Draws, moved
from exercises.answers.compare.kinks import Kinks
from exercises.answers.compare.lines import kinks_on_line
from exercises.answers.compare.narrowing import ROOT_BITS
from exercises.answers.compare.program import FIRST_PRECISION
from exercises.answers.compare.trial import Pair, Sample
from exercises.answers.read.vocabulary import Domain

FINEST_CONSTANT = 130  # bits; past this, a narrowed root no longer tells nearby constants apart
_SCALES = [mpq(4), mpq(1), mpq(16), mpq(1, 4), mpq(2), mpq(100), mpq(1, 64), mpq(1), mpq(1, 4096), mpq(10**6)]
_TIED_SAMPLES = 12


def generic_samples(pair: Pair, draws: Draws) -> Iterator[Sample]:
    """Two random points that have a value. Whole numbers need more, since they are few and have parity."""
    variables = pair.program.variables
    wanted = 24 if any(variable.domain is Domain.INTEGER for variable in variables) else 2 if variables else 1
    for scale in (_SCALES * 3)[: wanted + len(_SCALES) - 2]:
        sample = pair.at(draws.generic(variables, scale))
        yield sample
        wanted -= sample.difference is not Gap.UNKNOWN
        if not wanted:
            return


def piece_samples(start: Sample, kinks: Kinks, draws: Draws, *, on_kinks: bool) -> Iterator[Sample]:
    """Every cell if they can be listed; otherwise lines through the cells that turn up, and datasets with ties."""
    pair = start.pair
    variables = pair.program.variables
    size = pair.size or 0
    points = cell_points(pair.program, kinks, draws, start.values, on_roots=on_kinks) if size <= 3 else None
    if points is not None:
        for point in points:
            yield from _with_irrational_roots(pair.at(point), on_kinks)
        return
    if size <= 5:
        yield from _walk(start, kinks, draws, on_kinks, most_lines=6 if pair.has_data else 12 + 6 * len(variables))
    if len(variables) > 1:
        for scale in _SCALES[:: 2 if pair.has_data else 1]:
            yield pair.at(draws.generic(variables, scale))
        for _ in range(_TIED_SAMPLES):
            yield pair.at(draws.tied(variables))


def line_samples(start: Sample, kinks: Kinks, draws: Draws, place: int, *, on_kinks: bool) -> Iterator[Sample]:
    pair = start.pair
    roots = kinks_on_line(pair.program, kinks, start.point, start.values, place)
    for value in draws.around(pair.program.variables[place], roots, on_roots=on_kinks) if roots else ():
        yield from _with_irrational_roots(pair.at(moved(start.point, place, value)), on_kinks)


def finest_constant(sample: Sample) -> int:
    constants = zip(sample.values, sample.pair.program.depends_on, strict=False)
    return max((bits_of(value) for value, varies in constants if not varies and type(value) is not Gap), default=0)


def _walk(start: Sample, kinks: Kinks, draws: Draws, on_kinks: bool, most_lines: int) -> Iterator[Sample]:
    """Each new piece, or point on a kink, is the start of further lines. That leads into narrow corners."""
    variables = start.pair.program.variables
    places = sorted(range(len(variables)), key=lambda place: (variables[place].position > 0, draws.random.random()))
    lines = deque((start, place) for place in places)
    seen = {kinks.pattern(start.values)}
    for _ in range(most_lines):
        if not lines:
            return
        base, place = lines.popleft()
        for sample in line_samples(base, kinks, draws, place, on_kinks=on_kinks or len(places) > 1):
            yield sample
            pattern = kinks.pattern(sample.values)
            if pattern not in seen and Ball not in map(type, sample.point):
                seen.add(pattern)
                lines.extend((sample, other) for other in places if other != place)


def _with_irrational_roots(sample: Sample, on_kinks: bool) -> Iterator[Sample]:
    """A narrowed root is only near the true one. An interval round it lets a kink there come out as zero."""
    yield sample
    is_narrowed = [on_kinks and value.denominator.bit_length() > ROOT_BITS // 2 for value in sample.point]
    if any(is_narrowed) and finest_constant(sample) <= FINEST_CONSTANT:
        blurred = Arithmetic(FIRST_PRECISION).blurred
        coordinates = zip(sample.point, is_narrowed, strict=True)
        yield sample.pair.at(tuple(blurred(value, ROOT_BITS - 40) if near else value for value, near in coordinates))
