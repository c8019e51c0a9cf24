"""Small points at which to show a failure, and how to write them."""

from collections.abc import Iterator

from gmpy2 import mpfr, mpq

from exercises.checker.compare.comparison import Pair, Sample
from exercises.checker.compare.program import Point
from exercises.checker.compare.sampler import allows, moved
from exercises.checker.wording import code, listed
from exercises.maths.arithmetic import Ball, Exact, Number, bits_of, rational_near, sign_of

_SMALL = [mpq(value) for value in (1, 2, 6, 3, 5, 4, 7, -1, 0, -2, 9, -3, "1/4", "1/2", "3/4")]
_SHORT = 24  # bits


def small_points(pair: Pair, count: int) -> Iterator[Point]:
    """Simple points to try: positive whole numbers first, then fractions, zero and negative ones."""
    variables = pair.program.variables
    choices = [[value for value in _SMALL if allows(variable, value)] for variable in variables]
    ranks = sorted(range(len(variables)), key=lambda place: not variables[place].position)
    for attempt in range(count):
        turns = (attempt + ranks.index(place) * (1 + attempt // 2 * 2) for place in range(len(variables)))
        yield tuple(values[turn % len(values)] for values, turn in zip(choices, turns, strict=True))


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
