"""Exact numbers, written as a person would: no `1w`, no `+ -3`, and ≈ before whatever is rounded."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import isqrt, sqrt

from exercises.families.shared.draw import ARE_MEASURED

Number = Fraction | int

PLACES = 2
LONGEST_DECIMAL, LONGEST_MEASURED_DECIMAL = 4, 10


@dataclass(frozen=True)
class Irrational:
    """A value such as `sqrt(26)` or `ln(2)`: exactly, in the checker's notation, and as a float."""

    formula: str
    near: float

    def __str__(self) -> str:
        return self.formula

    def __float__(self) -> float:
        return self.near


Real = Number | Irrational


def root(value: Number, sign: int = 1) -> Real:
    """The square root, which is a fraction wherever it can be."""
    exact = Fraction(isqrt(value.numerator), isqrt(value.denominator))
    if exact**2 == value:
        return sign * exact
    return Irrational(f"{'-' if sign < 0 else ''}sqrt({value})", sign * sqrt(value))


def ends_within(value: Number, places: int) -> bool:
    return bool(10**places % value.denominator == 0)


def typed(value: Number) -> str:
    """In the checker's notation: `1.4` or `29/14`."""
    return f"{_decimal(value):f}" if _is_short(value) else str(value)


def tex(value: Number) -> str:
    if _is_short(value):
        return typed(value)
    return rf"{'-' if value < 0 else ''}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def legible(value: Number) -> str:
    """For working, never for a key: a long fraction that comes of measured readings is cut short as a decimal."""
    if not ARE_MEASURED.get() or _is_short(value) or value.denominator < 100:
        return tex(value)
    return rf"{_decimal(value).quantize(Decimal(10) ** -(places_for(value) + 3), ROUND_DOWN):f}\ldots"


def bracketed(value: Number) -> str:
    """As a factor or after a sign, where a negative number needs brackets."""
    return f"({legible(value)})" if value < 0 else legible(value)


def equals(value: Real, places: int = PLACES) -> str:
    """The last step of a calculation: `= 1.4` or `\\approx 2.07`."""
    if isinstance(value, Irrational):
        return rf"\approx {_rounded(Fraction(value.near), places)}"
    return f"= {typed(value)}" if _is_short(value) else rf"\approx {_rounded(value, places)}"


def caption(name: str, value: Real) -> str:
    """The same for a figure, which holds no LaTeX."""
    return f"{name} {equals(value)}".replace(r"\approx", "≈").replace("-", "−")


def quotient(top: Number, bottom: Number) -> str:
    return rf"\frac{{{legible(top)}}}{{{legible(bottom)}}} {equals(Fraction(top, bottom))}"


def terms(*pairs: tuple[Number, str]) -> str:
    """A sum of coefficients times factors, in LaTeX: `7.5w^2 - w + \\frac{1}{3}`. The checker reads it as well."""
    text = ""
    for coefficient, factor in pairs:
        if coefficient:
            size = tex(coefficient).removeprefix("-")
            sign = (" - " if text else "-") if coefficient < 0 else (" + " if text else "")
            text += f"{sign}{'' if factor and size == '1' else size}{factor}"
    return text or "0"


def vector(entries: Iterable[Number]) -> str:
    """In LaTeX, to stand within a line: `(1, -2)`. `column` and `bmatrix` are for a display."""
    return f"({', '.join(map(tex, entries))})"


def bmatrix(rows: Iterable[Iterable[Number | str]]) -> str:
    lines = (" & ".join(entry if isinstance(entry, str) else tex(entry) for entry in row) for row in rows)
    return r"\begin{bmatrix} " + r" \\ ".join(lines) + r" \end{bmatrix}"


def column(entries: Iterable[Number | str]) -> str:
    return bmatrix([entry] for entry in entries)


def table(columns: Mapping[str, Sequence[Number]], totals: Collection[str] = ()) -> str:
    """A Markdown table under LaTeX headings, with a last row that sums the columns named in `totals`."""
    rows = [[str(i), *map(plain, row)] for i, row in enumerate(zip(*columns.values(), strict=True), start=1)]
    sums = [f"**{plain(sum(column))}**" if name in totals else "" for name, column in columns.items()]
    return grid(["$i$", *(f"${heading}$" for heading in columns)], [*rows, ["**Sum**", *sums]] if totals else rows)


def grid(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """A Markdown table of any cells."""
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [headings, "-" * len(headings), *rows])


def plain(value: Number) -> str:
    return typed(value).replace("-", "−")


def listing(values: Iterable[Number]) -> str:
    """For running text: `3, −1, 2.5`."""
    return ", ".join(map(plain, values))


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def series(**columns: Sequence[Number]) -> dict[str, list[str]]:
    return {name: [typed(value) for value in values] for name, values in columns.items()}


def places_for(value: Real, places: int = PLACES) -> int:
    """So many decimal places, or as many more as keep two significant digits."""
    while 0 < abs(float(value)) < 10 ** (1 - places):
        places += 1
    return places


def _is_short(value: Number) -> bool:
    return ends_within(value, LONGEST_MEASURED_DECIMAL if ARE_MEASURED.get() else LONGEST_DECIMAL)


def _decimal(value: Number) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _rounded(value: Number, places: int) -> str:
    places = places_for(value, places) if ARE_MEASURED.get() else places
    return f"{_decimal(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP):f}"
