"""Exact numbers: reading them, writing them, and marking the few that cannot be exact."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from gmpy2 import iroot, mpfr, mpq, mpz

Number = int | Fraction

SHOWN_DIGITS = 16
_CONVINCING_PLACES = 30
LONGEST_NUMBER = 400  # characters, and also the largest power of ten
_NUMBER = re.compile(r"[-+]?(?:\d+\s*/\s*0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:[eE](?P<exponent>[-+]?\d+))?)", re.ASCII)


class Rounded(Fraction):
    """A close stand-in for a value with no exact fraction. Arithmetic on it gives a plain `Fraction`."""

    __slots__ = ()


def read_number(value: object) -> Fraction:
    """A whole number, decimal or fraction, exactly as written."""
    text = str(value).strip().replace("−", "-")
    if len(text) > LONGEST_NUMBER:
        raise ValueError(f"“{text[:20]}…” is longer than {LONGEST_NUMBER} characters.")
    if not (match := _NUMBER.fullmatch(text)):
        raise ValueError(f"“{text:.40}” is not a number such as 3, -0.25, 1e-9 or 1/3.")
    if abs(int(match["exponent"] or 0)) > LONGEST_NUMBER:
        raise ValueError(f"The exponent of “{text:.40}” is beyond ±{LONGEST_NUMBER}.")
    return Fraction("".join(text.split())) if "/" in text else Fraction(Decimal(text))


def write_number(value: Fraction) -> str:
    """An exact value as a fraction, and a rounded one as a decimal, which always has a point."""
    if isinstance(value, Rounded):
        return _decimal(value, SHOWN_DIGITS)
    return str(mpq(value))  # Python's own str() refuses long integers


def short_decimal(value: Fraction, digits: int = 12) -> str:
    """A decimal of up to so many significant digits, without trailing zeros."""
    return re.sub(r"\.?0*(?=e|$)", "", _decimal(value, digits), count=1)


def describe_number(value: Fraction) -> str:
    """A number as people read it: a fraction is followed by its decimal, and a long one is replaced by it."""
    exact, decimal = write_number(value), short_decimal(value)
    if isinstance(value, Rounded) or len(exact) > 40:
        return f"about {decimal}"
    if value.denominator == 1:
        return exact
    return f"{exact} ({decimal})" if Fraction(decimal) == value else f"{exact} (about {short_decimal(value, 6)})"


def _decimal(value: Fraction, digits: int) -> str:
    decimal = Decimal(str(mpfr(mpq(value.numerator, value.denominator), 128)))
    size, places = decimal.adjusted() if value else 0, digits - 1
    return f"{decimal:.{places - size}f}" if -5 < size < places else f"{decimal:.{places}e}"


def fraction(value: Any) -> Fraction:
    """The exact value of one of gmpy2's numbers."""
    above, below = value.as_integer_ratio()
    return Fraction(int(above), int(below))


def simple_fraction_near(value: Fraction, error: Fraction) -> Fraction | None:
    """A fraction within `error` of `value` whose denominator is too small for that to be chance, if there is one."""
    if error > Fraction(1, 10**SHOWN_DIGITS):
        return None
    nearest = value.limit_denominator(int(iroot(mpz(int(1 / error)) ** 2, 5)[0])) if error else value
    return nearest if abs(nearest - value) <= error else None


def settle(value: Fraction, error: Fraction) -> Fraction:
    """What to report for a value that is known to within `error`."""
    simple = simple_fraction_near(value, error) if error * 10**_CONVINCING_PLACES <= 1 else None
    return Rounded(value) if simple is None else simple


def plain(number: Decimal) -> str:
    """A decimal without an exponent or trailing zeros."""
    text = f"{number:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text
