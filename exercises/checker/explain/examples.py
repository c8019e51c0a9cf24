"""Small points at which to show a failure, and how to write them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from gmpy2 import mpfr, mpq

from exercises.checker.compare.comparison import Pair, Sample
from exercises.checker.compare.program import Point, Variable
from exercises.checker.compare.sampler import allows, moved
from exercises.checker.read.domains import Shaped
from exercises.checker.read.vocabulary import Symbols
from exercises.checker.wording import code, listed
from exercises.maths.arithmetic import Ball, Exact, Number, bits_of, rational_near, sign_of

_SMALL = [mpq(value) for value in (1, 2, 6, 3, 5, 4, 7, -1, 0, -2, 9, -3, "1/4", "1/2", "3/4")]
_SHORT = 24  # bits


def small_points(pair: Pair, count: int) -> Iterator[Point]:
    """Simple points to try: positive whole numbers first, then fractions, zero and negative ones."""
    variables = pair.program.variables
    choices = list(map(_small_values, variables))
    ranks = sorted(range(len(variables)), key=lambda place: not variables[place].position)
    for attempt in range(count):
        turns = (attempt + ranks.index(place) * (1 + attempt // 2 * 2) for place in range(len(variables)))
        yield tuple(values[turn % len(values)] for values, turn in zip(choices, turns, strict=True))


@lru_cache(maxsize=1024)
def _small_values(variable: Variable) -> list[Exact]:
    return [value for value in _SMALL if allows(variable, value)]


def roundings(sample: Sample, place: int) -> Iterator[Point]:
    """The sample's point, with one coordinate ever less rounded."""
    value, variable = sample.point[place], sample.pair.program.variables[place]
    if type(value) is not Ball and (not is_short(value) or abs(value) > 1000):
        round_numbers = [mpq(10**power * sign_of(value)) for power in range(1, 7) if 10**power < abs(value)]
        nearby = [mpq(round(value * 10**places), 10**places) for places in range(7)]
        values = dict.fromkeys(round_numbers + nearby)
        yield from (moved(sample.point, place, near) for near in values if allows(variable, near))


def is_short(number: Number) -> bool:
    return type(number) is not Ball and bits_of(number) <= 2 * _SHORT and number.denominator.bit_length() <= _SHORT


def shown(number: Number) -> str:
    """A number in Markdown: exact if that is short, and otherwise to six digits."""
    near = rational_near(number)
    if near is None:
        return "a number too large or too small to show"
    return code(_exact(near)) if is_short(number) else f"about {code(_rounded(near))}"


def shown_rows(rows: Sequence[Sequence[Number]]) -> str:
    """A number, a vector or a matrix in Markdown."""
    numbers = [number for row in rows for number in row]
    if len(numbers) == 1:
        return shown(numbers[0])
    if any(rational_near(number) is None for number in numbers):
        return "numbers too large or too small to show"
    return ("" if all(map(is_short, numbers)) else "about ") + code(written_grid(rows))


def written_grid(rows: Sequence[Sequence[Number]]) -> str:
    lines = [", ".join(map(_written, row)) for row in rows]
    return f"[{', '.join(lines)}]" if len(rows[0]) == 1 else f"[[{'], ['.join(lines)}]]"


def described_with_arrays(sample: Sample, symbols: Symbols, sizes: dict[str, int]) -> str:
    """The sample's point in words, as in "`X = [[1, 2], [6, 3]]` and `w = [5, 4]`"."""
    settings = [assignment(name, [value]) for name, value in sample.parameters().items()]
    variables = zip(sample.pair.program.variables, sample.point, strict=True)
    values, unsaid = {(each.name, each.position): value for each, value in variables}, dict(sizes)
    for name, domain in symbols:
        if (name, 1) in values:
            rows, columns = (sizes.get(size) or int(size) for size in domain.shape)
            order = sorted if isinstance(domain, Shaped) and domain.is_symmetric else list
            places = [[order((row, column)) for column in range(columns)] for row in range(rows)]
            grid = [[values[name, row * columns + column + 1] for row, column in line] for line in places]
            settings.append(
                f"{name} {'=' if all(is_short(each) for line in grid for each in line) else '≈'} {written_grid(grid)}"
            )
            unsaid = {letter: size for letter, size in unsaid.items() if letter not in domain.shape}
    settings += [f"{letter} = {size}" for letter, size in unsaid.items() if letter.isalpha()]
    return listed(map(code, settings)) if settings else ""


def described(sample: Sample, n: str) -> str:
    """The sample's point in words, as in "`h = 2` and `y = 1, 2, 6`". `n` names the number of readings."""
    settings = [assignment(name, [value]) for name, value in sample.parameters().items()]
    is_long = sample.size is not None and sample.pair.size is None
    for name, readings in sample.series().items():
        settings.append(assignment(name, readings) + (f", …, {_written(readings[-1])}" if is_long else ""))
    if sample.size is not None and (is_long or not sample.series()):
        settings.append(f"{n} = {sample.size}")
    return listed(map(code, settings)) if settings else ""


def assignment(name: str, values: list[Number]) -> str:
    return f"{name} {'=' if all(map(is_short, values)) else '≈'} {', '.join(map(_written, values))}"


def _written(number: Number) -> str:
    return _exact(number) if is_short(number) else _rounded(rational_near(number))


def _exact(number: Exact) -> str:
    places = next((places for places in range(8) if 10**places % number.denominator == 0), None)
    if not places:
        return str(number)
    digits = str(abs(number * 10**places)).zfill(places + 1)
    return f"{'-' * (number < 0)}{digits[:-places]}.{digits[-places:]}"


def _rounded(number: Exact) -> str:
    return format(mpfr(number, 64), ".6g")
