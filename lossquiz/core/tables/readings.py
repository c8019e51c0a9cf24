"""Finding the readings in a file: which sheet, which rows and which columns."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from lossquiz.core.tables.numbers import AmbiguousNumberError, DecimalMark, looks_like_number, read_numbers
from lossquiz.core.tables.sheets import Row, Sheet, heading
from lossquiz.core.tables.typed import as_typed

Wanted = Mapping[str, str | None]  # for each of x, y and weights that is needed, the column that was asked for

_SUMMARY = re.compile(r"(grand|sub)?(totals?|sum|mean|average|avg|median)")
_UNIT = re.compile(r"(?!#|(n/?a|nan|null|none|missing|-?inf(inity)?|\?)$)\D*|[(\[].*[)\]]", re.IGNORECASE)
_NOTE = re.compile(r"\S+:|\S+ \S+ \S")  # a label, or at least three words
_TOP_ROWS = 60


class UndecidedError(ValueError):
    """The file can be read in more than one way. The caller says how to give the `choices` that settle it."""

    def __init__(self, message: str, *choices: str) -> None:
        super().__init__(message)
        self.choices = choices


class Readings(NamedTuple):
    columns: dict[str, list[Fraction]]
    headings: dict[str, str]
    rows: list[int]  # each reading's number in the file
    notes: list[str]  # whatever was chosen or left out, for the person to check
    table: "Table"  # with the columns that are not in use
    places: dict[str, int]  # of the columns in it


class Table(NamedTuple):
    header: Row | None
    body: Sheet  # without units, totals and notes
    notes: list[str]  # the rows left out


class _Layout(NamedTuple):
    header: Row | None
    columns: dict[str, int]
    first_row: int


def find_readings(sheets: list[Sheet], wanted: Wanted, mark: DecimalMark | None) -> Readings:
    # Asking for a column other than the first says that there are several.
    is_one_column = len(wanted) == 1 and not any(
        asked and asked.isdecimal() and asked != "1" for asked in wanted.values()
    )
    typed = [as_typed(sheet, is_one_column, mark) for sheet in sheets]
    sheet, layout = _choose_sheet([each.sheet for each in typed], wanted)
    remark = typed[0].note  # only text is typed, and it is one sheet
    table = _table(sheet, layout)
    try:
        columns = read_numbers(table.body, layout.columns, mark)
    except AmbiguousNumberError as error:
        other = " If those are two columns, say which one is y." if remark and not layout.header else ""
        raise UndecidedError(f"{error} Is the decimal mark a point or a comma?{other}", "decimal") from None
    notes = [
        f"{name} is column {column + 1}" + (f", “{layout.header.cell(column)}”." if layout.header else ".")
        for name, column in layout.columns.items()
        if not layout.header or heading(layout.header.cell(column)) != name
    ]
    headings = {name: (layout.header and layout.header.cell(column)) or name for name, column in layout.columns.items()}
    rows = [row.number for row in table.body.rows]
    return Readings(columns, headings, rows, [*filter(None, [remark]), *notes, *table.notes], table, layout.columns)


def find_table(sheets: list[Sheet]) -> Table:
    """All the columns of the one sheet that holds numbers."""
    return _table(*_choose_sheet([as_typed(sheet, False).sheet for sheet in sheets], {}))


def holds_numbers(sheet: Sheet) -> bool:
    return any(looks_like_number(cell) for row in sheet.rows[:_TOP_ROWS] for cell in row.cells)


def several_sheets(sheets: Iterable[Sheet]) -> UndecidedError:
    names = ", ".join(f"“{sheet.name}”" for sheet in sheets)
    return UndecidedError(f"Several sheets could hold the readings: {names:.300}.", "sheet")


def _table(sheet: Sheet, layout: _Layout) -> Table:
    rows = [row for row in sheet.rows if row.number >= layout.first_row and not row.cells[0].startswith("# ")]
    body = _body(rows, layout)
    if not body:
        raise ValueError("The file has no readings below its header.")
    if layout.header and sheet.separator == ",":
        _check_widths(body, layout.header)
    left_out = [row for row in rows if not body[0].number <= row.number <= body[-1].number]
    notes = [f"Row {row.number} is left out: {', '.join(filter(None, row.cells)):.60}" for row in left_out]
    return Table(layout.header, sheet._replace(rows=body), notes + _blank_rows(sheet, body, layout))


def _blank_rows(sheet: Sheet, body: list[Row], layout: _Layout) -> list[str]:
    """A note on blank rows in a single column, where they cannot be told from missing readings."""
    first = layout.first_row if layout.header else body[0].number
    span = range(first, body[-1].number)
    filled = {row.number for row in sheet.rows if row.number in span}
    if not (blank := len(span) - len(filled)) or any(len(row.cells) > 1 for row in body):
        return []
    others = f", with {blank - 1:,} more like it" if blank > 1 else ""
    return [f"Row {next(number for number in span if number not in filled)} has no reading and is left out{others}."]


def _choose_sheet(sheets: list[Sheet], wanted: Wanted) -> tuple[Sheet, _Layout]:
    for find in (_by_name, _by_position) if wanted else (_by_position,):
        found = [(sheet, layout) for sheet in sheets if (layout := find(sheet, wanted))]
        if len(found) > 1:
            raise several_sheets(sheet for sheet, _ in found)
        if found:
            return found[0]
    longest = max(sheets, key=lambda sheet: len(sheet.rows))
    if not holds_numbers(longest):
        raise ValueError(f"There are no numbers in the first {_TOP_ROWS} rows of the file.")
    widest = max(longest.rows[:_TOP_ROWS], key=lambda row: len(row.cells))
    raise UndecidedError(
        f"Cannot tell which column is {' and which is '.join(f'“{asked or name}”' for name, asked in wanted.items())}: "
        f"row {widest.number} has {', '.join(widest.cells):.120}. A column goes by its heading or its number.",
        *wanted,
    )


def _by_name(sheet: Sheet, wanted: Wanted) -> _Layout | None:
    for row in sheet.rows[:_TOP_ROWS]:
        found = {name: _columns_called(asked or name, row) for name, asked in wanted.items()}
        if all(found.values()):
            for name, columns in found.items():
                if len(columns) > 1:
                    raise UndecidedError(f"Row {row.number} has two columns for {name}. One's number is needed.", name)
            return _Layout(row, {name: columns[0] for name, columns in found.items()}, row.number + 1)
    return None


def _columns_called(name: str, row: Row) -> list[int]:
    names = [(column, cell) for column, cell in enumerate(row.cells) if not looks_like_number(cell)]
    exact = [column for column, cell in names if cell == name]
    return exact or [column for column, cell in names if cell and heading(cell) == heading(name)]


def _by_position(sheet: Sheet, wanted: Wanted) -> _Layout | None:
    """Finds the columns without headings to go by: x comes before y, if there is no other column of numbers."""
    top = sheet.rows[:_TOP_ROWS]
    patterns = [tuple(c for c, cell in enumerate(row.cells) if looks_like_number(cell)) for row in top]
    if not any(patterns):
        return None
    [(numeric, _)] = Counter(filter(None, reversed(patterns))).most_common(1)
    start = patterns.index(numeric)
    # Rows just above that fill the same columns are faulty readings if they hold a number, and otherwise headings.
    while (
        start and top[start - 1].number + 1 == top[start].number and len(top[start - 1].cells) >= len(top[start].cells)
    ):
        start -= 1
    header = None if set(patterns[start]) & set(numeric) else top[start]
    columns: dict[str, int] = {}
    for name, asked in wanted.items():
        if asked and asked.isdecimal() and int(asked):
            columns[name] = int(asked) - 1
        elif header and (called := _columns_called(asked or name, header)):
            columns[name] = called[0]
        elif asked:
            return None
    unnamed = [name for name in wanted if name not in columns]
    spare = [c for c in numeric if c not in columns.values() and not (header and heading(header.cell(c)) in ("x", "y"))]
    beyond = (row.cells[numeric[-1] : numeric[-1] + 2] for row in sheet.rows[start:])
    is_ragged = not header and any(len(pair) == 2 and all(map(looks_like_number, pair)) for pair in beyond)
    if unnamed and (len(unnamed) != len(spare) or is_ragged):
        return None
    return _Layout(header, columns | dict(zip(unnamed, spare, strict=False)), top[start].number + bool(header))


def _body(rows: list[Row], layout: _Layout) -> list[Row]:
    """The rows of readings, without a row of units above them, or the totals and notes below."""

    start = int(bool(rows and layout.header and all(map(_UNIT.fullmatch, rows[0].cells))))
    for end in range(len(rows), start, -1):
        cells = rows[end - 1].cells
        is_summary = any(_SUMMARY.fullmatch(heading(cell)) for cell in cells)
        is_note = len(cells) == 1 and _NOTE.match(cells[0]) and not looks_like_number(cells[0])
        if not (is_summary or is_note):
            return rows[start:end]
    return []


def _check_widths(rows: list[Row], header: Row) -> None:
    """Refuses a number beyond the last heading, which is most likely the end of one that a comma has split."""
    for row in rows:
        if looks_like_number(row.cell(len(header.cells))):
            raise ValueError(
                f"Row {row.number} has more numbers than headings. Put quotes around any that has a comma."
            )
