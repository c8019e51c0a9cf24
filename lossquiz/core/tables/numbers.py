"""Numbers as people write them in cells: 1,234.5 or 1.234,5, (12) for -12, $3, 5 kg, 25%."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from exercises.maths.numbers import read_number
from lossquiz.core.tables.sheets import Sheet

DecimalMark = Literal["point", "comma"]

_CELL = re.compile(
    r"(?P<before>[-+(]?) ?(?P<currency>[$€£¥₹]?) ?(?P<after_currency>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<tail>[eE][-+]?\d+|/\d+)?"
    r" ?(?P<unit>(?:[%‰°$€£¥₹]|[^\W\d_])(?:[^\W\d_]|[/°][^\W\d_]+)*)?(?P<after>[-)]?)"
)
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
_SCALES = {"%": 100, "‰": 1000}
_DIGITS: dict[DecimalMark, re.Pattern[str]] = {
    "point": re.compile(r"(?P<whole>[1-9]\d{0,2}(?:[,' ]\d{3})+|\d*)(?:\.(?P<part>\d*))?"),
    "comma": re.compile(r"(?P<whole>[1-9]\d{0,2}(?:[.' ]\d{3})+|\d*)(?:,(?P<part>\d*))?"),
}


class AmbiguousNumberError(ValueError):
    """Nothing in the table says which mark is the decimal one. The caller says how to choose."""


class _Written(NamedTuple):
    """A cell taken apart, with the decimal mark still undecided."""

    row: int
    text: str
    sign: int
    digits: str
    tail: str
    unit: str

    def plain(self, mark: DecimalMark) -> str | None:
        if not (match := _DIGITS[mark].fullmatch(self.digits)):
            return None
        return re.sub(r"\D", "", match["whole"]) + (f".{match['part']}" if match["part"] else "") + self.tail

    def value(self, mark: DecimalMark) -> Fraction:
        if (plain := self.plain(mark)) is None:
            raise ValueError(f"Row {self.row}: “{self.text}” is not a number with a decimal {mark}, as the others are.")
        try:
            return read_number(plain) * self.sign / _SCALES.get(self.unit, 1)
        except ValueError as error:
            raise ValueError(f"Row {self.row}: {error}") from None


def looks_like_number(cell: str) -> bool:
    return _take_apart(0, cell) is not None


def read_numbers(
    sheet: Sheet, columns: Mapping[str, int], mark: DecimalMark | None = None
) -> dict[str, list[Fraction]]:
    """The named columns of every row, exactly. A cell that is blank, no number or ambiguous raises a `ValueError`."""
    written = {name: _column(sheet, name, column) for name, column in columns.items()}
    mark = mark or _decimal_mark([cell for cells in written.values() for cell in cells], sheet.separator)
    return {name: [cell.value(mark) for cell in cells] for name, cells in written.items()}


def _take_apart(row: int, text: str) -> _Written | None:
    match = _CELL.fullmatch(unicodedata.normalize("NFKC", text).translate(str.maketrans("−–’", "--'")))
    if not match or (sign := _SIGNS.get(match["before"] + match["after_currency"] + match["after"])) is None:
        return None
    return _Written(row, text, sign, match["digits"], match["tail"] or "", match["currency"] + (match["unit"] or ""))


def _column(sheet: Sheet, name: str, column: int) -> list[_Written]:
    cells: list[_Written] = []
    for row in sheet.rows:
        text = row.cell(column)
        if (cell := _take_apart(row.number, text)) is None:
            fault = f"“{text:.40}” for {name} is not a number" if text else f"{name} is blank"
            raise ValueError(f"Row {row.number}: {fault}. Correct it, or delete the row.")
        if cells and cell.unit != (first := cells[0]).unit:
            raise ValueError(f"Row {row.number}: “{text}” is not in the unit of “{first.text}” in row {first.row}.")
        cells.append(cell)
    return cells


def _decimal_mark(cells: list[_Written], separator: str) -> DecimalMark:
    """Finds the decimal mark. One cell such as 2,5 decides for all. A lone 1.234 is doubtful only with semicolons."""
    doubtful = None
    for cell in cells:
        point, comma = cell.plain("point"), cell.plain("comma")
        if (point is None) != (comma is None):
            return "comma" if point is None else "point"
        if point != comma and ("," in cell.digits or separator == ";"):
            doubtful = doubtful or cell
    if doubtful:
        readings = " or ".join(str(doubtful.plain(mark)) for mark in _DIGITS)
        raise AmbiguousNumberError(f"Row {doubtful.row}: “{doubtful.text}” could be {readings}.")
    return "point"
