"""Points and shares as people read them."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction


def points(value: Fraction | Decimal | int, places: int = 2) -> str:
    """The number rounded for show, without trailing zeros."""
    top, bottom = value.as_integer_ratio()
    return f"{(Decimal(top) / bottom).quantize(Decimal(10) ** -places, ROUND_HALF_UP).normalize():f}"


def percent(share: Fraction) -> str:
    return f"{points(100 * share, 1)}%"
