"""Exact numbers, written as a person would: no `1w`, no `+ -3`, and ≈ before whatever is rounded."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

Number = Fraction | int

PLACES = 2
LONGEST_DECIMAL = 4


def ends_within(value: Number, places: int) -> bool:
    return bool(10**places % value.denominator == 0)


def typed(value: Number) -> str:
    """In the checker's notation: `1.4` or `29/14`."""
    return f"{_decimal(value):f}" if ends_within(value, LONGEST_DECIMAL) else str(value)


def tex(value: Number) -> str:
    if ends_within(value, LONGEST_DECIMAL):
        return typed(value)
    return rf"{'-' if value < 0 else ''}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def equals(value: Number) -> str:
    """The last step of a calculation: `= 1.4` or `\\approx 2.07`."""
    return f"= {typed(value)}" if ends_within(value, LONGEST_DECIMAL) else rf"\approx {_rounded(value)}"


def caption(name: str, value: Number) -> str:
    """The same for a figure, which holds no LaTeX."""
    return f"{name} {equals(value)}".replace(r"\approx", "≈").replace("-", "−")


def rounded(value: Number) -> Fraction:
    return Fraction(_rounded(value))


def quotient(top: Number, bottom: Number) -> str:
    return rf"\frac{{{tex(top)}}}{{{tex(bottom)}}} {equals(Fraction(top, bottom))}"


def terms(*pairs: tuple[Number, str]) -> str:
    """A sum of coefficients times factors. With decimal coefficients it is both LaTeX and the checker's notation."""
    text = ""
    for coefficient, factor in pairs:
        if coefficient:
            size = typed(coefficient).removeprefix("-")
            if factor:
                size = "" if size == "1" else f"({size})" if "/" in size else size
            sign = (" - " if text else "-") if coefficient < 0 else (" + " if text else "")
            text += f"{sign}{size}{factor}"
    return text or "0"


def table(columns: Mapping[str, Sequence[Number]], totals: Iterable[str] = ()) -> str:
    """A Markdown table under LaTeX headings, with a last row that sums the columns named in `totals`."""
    rows = [["$i$", *(f"${heading}$" for heading in columns)], ["-"] * (len(columns) + 1)]
    rows += [[str(i), *map(plain, row)] for i, row in enumerate(zip(*columns.values(), strict=True), start=1)]
    rows += [["**Sum**", *(f"**{plain(sum(column))}**" if name in totals else "" for name, column in columns.items())]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def plain(value: Number) -> str:
    return typed(value).replace("-", "−")


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(blocks)


def series(**columns: Sequence[Number]) -> dict[str, list[str]]:
    return {name: [typed(value) for value in values] for name, values in columns.items()}


def _decimal(value: Number) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _rounded(value: Number) -> Decimal:
    return _decimal(value).quantize(Decimal(10) ** -PLACES, ROUND_HALF_UP)
