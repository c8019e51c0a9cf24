"""The columns of numbers in an instructor's table."""

from collections.abc import Iterator
from typing import NamedTuple, NotRequired, TypedDict

from exercises.authoring.definitions import MOST_ROWS
from exercises.maths.numbers import short_decimal
from lossquiz.core.tables import AmbiguousNumberError, DecimalMark, Limits, Row, Sheet, looks_like_number, read_numbers
from lossquiz.core.tables.readings import find_table

MOST_COLUMNS, MOST_CELLS = 200, 100_000
_TOO_LARGE = (
    f"A table may have {MOST_ROWS:,} rows, {MOST_COLUMNS} columns and {MOST_CELLS:,} cells at most."
    " Keep only the part that you need, or name its sheet."
)
LIMITS = Limits(rows=MOST_ROWS + 100, columns=MOST_COLUMNS, cells=10 * MOST_CELLS, too_long=_TOO_LARGE)  # with titles
DIGITS = 15

Cells = dict[str, list[str]]  # by heading, with an empty one wherever there is no number


class Column(TypedDict):
    heading: str
    values: list[str]  # one a row, and empty where the row has no number
    is_copy: NotRequired[bool]  # of a definition's readings, and not from the table


class Upload(NamedTuple):
    columns: list[Column]
    notes: list[str]  # whatever was left out, for the person to check


def read_upload(sheets: list[Sheet], mark: DecimalMark | None = None) -> Upload:
    """A table's columns of numbers, with notes on the rest. Raises a `ValueError` that names the cause."""
    header, body, notes = find_table(sheets)
    height, width = len(body.rows), max(len(row.cells) for row in body.rows)
    if height > MOST_ROWS or height * width > MOST_CELLS:
        raise ValueError(_TOO_LARGE)
    cells: Cells = {}
    for place, heading in enumerate(_headings(header, width)):
        if any(column := [cell if looks_like_number(cell := row.cell(place)) else "" for row in body.rows]):
            cells[heading] = column
    try:
        columns, unread = _readable(body, cells, mark)
    except AmbiguousNumberError as error:
        raise ValueError(f"{error} Choose the decimal mark.") from None
    if not columns:
        raise ValueError(" ".join(["No column of numbers could be read.", *unread[:3]]))
    return Upload(columns, [*notes, *unread, *_gaps(body, columns)])


def _headings(header: Row | None, width: int) -> Iterator[str]:
    seen = set()
    for place in range(width):
        words = "".join(char if char.isprintable() else " " for char in (header.cell(place) if header else ""))
        heading = " ".join(words.split())[:80] or f"column {place + 1}"
        yield f"{heading}, column {place + 1}" if heading in seen else heading
        seen.add(heading)


def _readable(body: Sheet, cells: Cells, mark: DecimalMark | None) -> tuple[list[Column], list[str]]:
    """The columns that can be read, and a note on each that cannot, such as one of codes or dates."""
    try:
        return _read(body, cells, mark), []
    except ValueError:
        faults = {heading: fault for heading in cells if (fault := _fault(body, {heading: cells[heading]}))}
    others = {heading: column for heading, column in cells.items() if heading not in faults}
    return _read(body, others, mark), [f"“{heading}” is left out. {fault}" for heading, fault in faults.items()]


def _fault(body: Sheet, column: Cells) -> str:
    try:
        _read(body, column, None)
    except ValueError as error:
        return "" if isinstance(error, AmbiguousNumberError) else str(error)
    return ""


def _read(body: Sheet, cells: Cells, mark: DecimalMark | None) -> list[Column]:
    """Reads the columns together, so that one cell can settle the decimal mark. Gaps stay empty."""
    firsts = [next(filter(None, column)) for column in cells.values()]
    rows = [
        Row(row.number, [cell or first for cell, first in zip(across, firsts, strict=True)])
        for row, *across in zip(body.rows, *cells.values(), strict=True)
    ]
    numbers = read_numbers(body._replace(rows=rows), {heading: place for place, heading in enumerate(cells)}, mark)
    pairs = {heading: zip(column, numbers[heading], strict=True) for heading, column in cells.items()}
    return [
        {"heading": heading, "values": [cell and short_decimal(value, DIGITS) for cell, value in its]}
        for heading, its in pairs.items()
    ]


def _gaps(body: Sheet, columns: list[Column]) -> Iterator[str]:
    for column in columns:
        if gaps := [row.number for row, value in zip(body.rows, column["values"], strict=True) if not value]:
            others = f" and {len(gaps) - 1:,} more" if len(gaps) > 1 else ""
            yield f"“{column['heading']}” has no number in row {gaps[0]}{others}. Such rows are never drawn with it."
