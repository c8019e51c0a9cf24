"""Where a key and a response are compared, so that every piece between their kinks is visited."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from gmpy2 import mpq

from exercises.checker.compare.cells import Space
from exercises.checker.compare.draws import Draws
from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.lines import Line
from exercises.checker.compare.polynomials import NotPolynomial
from exercises.checker.compare.program import FIRST_PRECISION
from exercises.checker.compare.trial import Pair, Sample
from exercises.checker.read.vocabulary import Domain
from exercises.maths.arithmetic import Arithmetic, Ball, Gap, bits_of
from exercises.maths.roots import ROOT_BITS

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
    variables, size = pair.program.variables, pair.size or 0
    if size <= 3:
        with suppress(NotPolynomial):
            yield from _explored(start, kinks, Space(pair.program, kinks, draws, on_kinks=on_kinks))
            return
    if size <= 4:
        yield from _walk(start, kinks, draws, most_lines=5 if pair.has_data else 12 + 6 * len(variables))
    if len(variables) > 1:
        for scale in _SCALES[:: 2 if pair.has_data else 1]:
            yield pair.at(draws.generic(variables, scale))
        for _ in range(_TIED_SAMPLES):
            yield pair.at(draws.tied(variables))


def line_samples(start: Sample, kinks: Kinks, draws: Draws, place: int) -> Iterator[Sample]:
    return _explored(start, kinks, Line(start.pair.program, kinks, draws, start.point, place))


def finest_constant(sample: Sample) -> int:
    constants = zip(sample.values, sample.pair.program.depends_on, strict=False)
    return max((bits_of(value) for value, varies in constants if not varies and type(value) is not Gap), default=0)


def _explored(start: Sample, kinks: Kinks, region: Space | Line) -> Iterator[Sample]:
    """A kink inside a kink makes the outer one differ from piece to piece, so each new piece is asked for its own."""
    pending, seen = [start], {kinks.pattern(start.values)}
    while pending:
        for sample in map(start.pair.at, region.points(pending.pop().values)):
            yield sample
            yield from _blurred(sample)
            if (pattern := kinks.pattern(sample.values)) not in seen:
                seen.add(pattern)
                pending.append(sample)


def _walk(start: Sample, kinks: Kinks, draws: Draws, most_lines: int) -> Iterator[Sample]:
    """Each new piece, and each place where a kink comes nearest, starts further lines. That leads into corners."""
    program = start.pair.program
    places = sorted(enumerate(program.variables), key=lambda pair: (pair[1].position > 0, draws.random.random()))
    lines = deque((start, place) for place, _ in places)
    seen: set[object] = {(kinks.pattern(start.values), None)}
    # A line along each parameter and one reading is a must. Further ones should not use up the work allowed.
    least_lines = 1 + sum(not variable.position for variable in program.variables)
    enough = program.budget.left * (0.85 if start.pair.has_data else 0.5)
    for count in range(most_lines):
        if not lines or (count >= least_lines and program.budget.left < enough):
            return
        base, place = lines.popleft()
        line = Line(program, kinks, draws, base.point, place)
        for sample in _explored(base, kinks, line):
            yield sample
            find = (kinks.pattern(sample.values), place if sample.point[place] in line.roots else None)
            if find not in seen and Ball not in map(type, sample.point):
                seen.add(find)
                lines.extend((sample, other) for other, _ in places if other != place)


def _blurred(sample: Sample) -> Iterator[Sample]:
    """A narrowed root is only near the true one. An interval round it lets a kink there come out as zero."""
    is_narrowed = [ROOT_BITS // 2 < value.denominator.bit_length() < 10 * ROOT_BITS for value in sample.point]
    if any(is_narrowed) and finest_constant(sample) <= FINEST_CONSTANT:
        blurred = Arithmetic(FIRST_PRECISION).blurred
        coordinates = zip(sample.point, is_narrowed, strict=True)
        yield sample.pair.at(tuple(blurred(value) if near else value for value, near in coordinates))
