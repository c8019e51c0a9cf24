"""A visitor's text or file, taken in only if it is small enough to solve while they wait."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import Any

from exercises.maths.numbers import short_decimal
from lossquiz.core.tables import DecimalMark, Limits, Sheet, read_sheets, text_as_sheet
from lossquiz.core.tables.readings import Readings, UndecidedError, Wanted, find_readings, holds_numbers
from lossquiz.core.tables.typed import as_typed
from lossquiz.study.explorer.forms import MOST_CHARACTERS

MOST_READINGS = 500
_MOST_ROWS = 2 * MOST_READINGS  # with titles and notes
_LARGEST_POWER, _MOST_PLACES = 15, 40
_TOO_MANY = f"The explorer takes up to {MOST_READINGS} readings. For more, use the command “lossquiz solve”."
# A workbook may have a long sheet beside the one that is wanted.
_A_FILE = Limits(bytes=2 * 2**20, rows=10 * _MOST_ROWS, cells=100_000, too_long=_TOO_MANY)


def sheets_in(content: bytes, encoding: str) -> list[Sheet]:
    """The file's sheets that could hold the readings."""
    sheets = read_sheets(content, _A_FILE, encoding)
    return list(filter(holds_numbers, sheets)) or sheets[:1]


def sheet_as_text(sheet: Sheet) -> str:
    """The sheet as text for the box. Each row keeps its number, so a fault that is named by its row can be found."""
    if sheet.rows[-1].number > _MOST_ROWS:
        raise ValueError(f"The file has {sheet.rows[-1].number:,} rows. {_TOO_MANY}")
    cells = {row.number: [" ".join(cell.split()) for cell in row.cells] for row in sheet.rows}
    rows = [cells.get(number, []) for number in range(1, max(cells) + 1)]
    # A lone column has no tabs to show that it is one, so a comma in a cell is kept by quoting.
    text = sheet.text.rstrip() + "\n" if sheet.text else as_text(rows, "\t" if any(row[1:] for row in rows) else ",")
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"The file holds more than {MOST_CHARACTERS:,} characters. Delete the columns not needed.")
    return text


def as_text(rows: Iterable[Iterable[str]], separator: str) -> str:
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def written(value: Fraction) -> str:
    decimal = short_decimal(value, 20)
    return decimal if Fraction(decimal) == value else str(value)


def editable(readings: Readings) -> dict[str, Any]:
    """The table as CSV cells, for the script that moves a reading and writes the box again. No column is lost."""
    header, body, _ = readings.table
    names = {readings.places[name]: name for name in readings.columns}
    width = max(len(row.cells) for row in body.rows)
    rows = [[(header and header.cell(k)) or names.get(k, f"column {k + 1}") for k in range(width)]]
    for place, row in enumerate(body.rows):
        rows.append([written(readings.columns[names[k]][place]) if k in names else row.cell(k) for k in range(width)])
    head, *cells = ([cell and as_text([[cell]], ",")[:-1] for cell in row] for row in rows)
    return {"head": head, "rows": cells, "places": {name: k for k, name in names.items()}, "most": MOST_READINGS}


def read_text(text: str, wanted: Wanted, mark: DecimalMark | None) -> Readings:
    if not text.strip():
        raise ValueError("Paste some readings, or choose a file.")
    if (rows := len(text.strip().splitlines())) > _MOST_ROWS:
        raise ValueError(f"There are {rows:,} rows. {_TOO_MANY}")
    readings = _find(text_as_sheet(text.removeprefix("\ufeff"), _A_FILE), wanted, mark)
    if len(readings.rows) > MOST_READINGS:
        raise ValueError(f"There are {len(readings.rows):,} readings. {_TOO_MANY}")
    for name, column in readings.columns.items():
        common = 1
        for row, value in zip(readings.rows, column, strict=True):
            if abs(value) > 10**_LARGEST_POWER:
                raise ValueError(f"Row {row}: {name} is beyond ±1e{_LARGEST_POWER}. Use a larger unit.")
            if (common := lcm(common, value.denominator)) > 10**_MOST_PLACES:
                raise ValueError(f"Row {row}: {name} is finer than {_MOST_PLACES} decimal places allow. Round it.")
            if name == "weights" and value < 0:
                raise ValueError(f"Row {row}: a weight cannot be negative.")
    return readings


def _find(sheet: Sheet, wanted: Wanted, mark: DecimalMark | None) -> Readings:
    """Finds the readings. A constant is fitted to the second of two columns, so that one table serves every model."""
    try:
        return find_readings([sheet], wanted, mark)
    except UndecidedError as undecided:
        if "decimal" in undecided.choices:
            raise
        if "x" in wanted and all(len(row.cells) < 2 for row in as_typed(sheet, True, mark).sheet.rows):
            raise ValueError("A line needs two columns, x and y. For one column, choose “A constant”.") from None
        try:
            readings = find_readings([sheet], {"x": None, **wanted}, mark)
        except UndecidedError as error:
            raise (error if "decimal" in error.choices else undecided) from None
    return readings._replace(columns={name: readings.columns[name] for name in wanted})
