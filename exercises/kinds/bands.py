"""The decimals that the checker accepts for an answer, as the closed intervals that other systems can test."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from sympy import Expr

from exercises.checker import Spec, read
from exercises.checker.compare.numbers import INFINITE, required_places, value_of
from exercises.checker.compare.sets import is_point, merged
from exercises.maths.arithmetic import rational_near
from exercises.maths.numbers import plain

SPARE_PLACES = 10  # written beyond those that are asked for
INEXACT_PLACES = 4  # for an exact value that no short decimal equals
HAIR = Fraction(1, 10**6)  # by which an open end moves inwards
SHOWN_BEYOND = 2  # decimal places past those that are asked for, in a key for a person
FAR = 10**6  # how much of an endless stretch is kept


@dataclass(frozen=True)
class Band:
    centre: Fraction
    margin: Fraction
    places: int | None  # that a student must give; None for the exact value
    is_stretch: bool = False
    is_altered: bool = False  # the checker's own rule could not be kept

    @property
    def low(self) -> Fraction:
        return self.centre - self.margin

    @property
    def high(self) -> Fraction:
        return self.centre + self.margin

    def written(self, value: Fraction, spare: int = SPARE_PLACES) -> str:
        digits = (self.places or 0) + spare
        return plain(Decimal(f"{round(value * 10**digits)}e-{digits}"))


def bands(spec: Spec) -> list[Band]:
    """The decimals that are right for a number, or for a set of which any member will do."""
    if spec.kind is read.Kind.NUMBER:
        return [around(spec.right_answer.value, spec)]
    return [
        around(span.low, spec) if is_point(span) else _stretch(*span, spec) for span in merged(spec.right_answer.spans)
    ]


def with_margin(exact: str, band: Band) -> str:
    """A key in Markdown, with how far a decimal may be from it. Empty if it must be exact."""
    decimal = band.written(band.centre, SHOWN_BEYOND)
    within = f"${decimal} \\pm {band.written(band.margin)}$"
    return "" if not band.margin else within if exact == decimal else f"${exact}$, or {within}"


def around(number: Expr, spec: Spec) -> Band:
    """The decimals that are right for one number."""
    value, places = _fraction(number), required_places(number, spec.places)
    if places is None and 10**SPARE_PLACES % value.denominator:
        return Band(value, _half_unit(INEXACT_PLACES), INEXACT_PLACES, is_altered=True)
    return Band(value, _half_unit(places), places)


def _stretch(low: Expr, high: Expr, low_closed: bool, high_closed: bool, spec: Spec) -> Band:
    places = {end: required_places(end, spec.places) for end in (low, high) if end not in INFINITE}
    reach = FAR + max((abs(_fraction(end)) for end in places), default=0)

    def edge(end: Expr, is_closed: bool, outwards: int) -> Fraction:
        if end in INFINITE:
            return Fraction(outwards * reach)
        return _fraction(end) + outwards * (_half_unit(places[end]) if is_closed else -HAIR)

    least, most = edge(low, low_closed, -1), edge(high, high_closed, 1)
    asked = max(filter(None, places.values()), default=None)
    return Band((least + most) / 2, (most - least) / 2, asked, is_stretch=True, is_altered=len(places) < 2)


def _half_unit(places: int | None) -> Fraction:
    return Fraction(0) if places is None else Fraction(1, 2 * 10**places)


def _fraction(number: Expr) -> Fraction:
    near = rational_near(value_of(number))
    if near is None:
        raise ValueError("A key is too large or too small to be written as a decimal.")
    return Fraction(int(near.numerator), int(near.denominator))
