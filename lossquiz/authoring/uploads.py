"""The columns of numbers in an instructor's table."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from exercises.authoring.definitions import MOST_ROWS
from exercises.risk.numbers import short_decimal
from lossquiz.tables import AmbiguousNumberError, DecimalMark, Row, Sheet, looks_like_number, read_numbers
from lossquiz.tables.readings import find_table, sheets_called

MOST_COLUMNS = 100
DIGITS = 15


class Column(TypedDict):
    heading: str
    values: list[str]  # one a row, and empty where the row has no number


class Upload(NamedTuple):
    columns: list[Column]
    notes: list[str]  # whatever was left out, for the person to check


def read_upload(sheets: list[Sheet], sheet_name: str = "", mark: DecimalMark | None = None) -> Upload:
    """Raises a `ValueError` that names the cause."""
    header, body, notes = find_table(sheets_called(sheet_name, sheets))
    width = max(len(row.cells) for row in body.rows)
    if len(body.rows) > MOST_ROWS or width > MOST_COLUMNS:
        raise ValueError(f"A table may have {MOST_ROWS:,} rows and {MOST_COLUMNS} columns at most. Keep a part of it.")
    cells: dict[str, list[str]] = {}
    for place, heading in enumerate(_headings(header, width)):
        column = [row.cell(place) if looks_like_number(row.cell(place)) else "" for row in body.rows]
        if not any(column):
            continue
        if fault := _fault(body, heading, column):
            notes.append(f"“{heading}” is left out. {fault}")
            continue
        cells[heading] = column
        if gaps := [row.number for row, cell in zip(body.rows, column, strict=True) if not cell]:
            others = f" and {len(gaps) - 1:,} more" if len(gaps) > 1 else ""
            notes.append(f"“{heading}” has no number in row {gaps[0]}{others}. Such rows are never drawn with it.")
    if not cells:
        raise ValueError(" ".join(["No column of numbers could be read.", *notes[-3:]]))
    try:
        return Upload(_read(body, cells, mark), notes)
    except AmbiguousNumberError as error:
        raise ValueError(f"{error} Choose the decimal mark.") from None


def _headings(header: Row | None, width: int) -> Iterator[str]:
    seen = set()
    for place in range(width):
        words = "".join(char if char.isprintable() else " " for char in (header.cell(place) if header else ""))
        heading = " ".join(words.split())[:80] or f"column {place + 1}"
        yield f"{heading}, column {place + 1}" if heading in seen else heading
        seen.add(heading)


def _fault(body: Sheet, heading: str, column: list[str]) -> str:
    """Why a column, of codes or dates perhaps, cannot be read with either decimal mark."""
    marks: list[DecimalMark] = ["comma", "point"]
    for mark in marks:
        try:
            _read(body, {heading: column}, mark)
            return ""
        except ValueError as error:
            fault = str(error)
    return fault


def _read(body: Sheet, cells: dict[str, list[str]], mark: DecimalMark | None) -> list[Column]:
    """All at once, so that one cell can settle the decimal mark. Meanwhile a column's first number fills its gaps."""
    firsts = [next(filter(None, column)) for column in cells.values()]
    rows = [
        Row(row.number, [cell or first for cell, first in zip(across, firsts, strict=True)])
        for row, *across in zip(body.rows, *cells.values(), strict=True)
    ]
    numbers = read_numbers(body._replace(rows=rows), {heading: place for place, heading in enumerate(cells)}, mark)
    return [
        {
            "heading": heading,
            "values": [
                cell and short_decimal(value, DIGITS) for cell, value in zip(column, numbers[heading], strict=True)
            ],
        }
        for heading, column in cells.items()
    ]
