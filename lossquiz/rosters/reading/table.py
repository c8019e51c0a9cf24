"""Finds the table of people in a file: under its headings, or as a bare list with email addresses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from lossquiz.core.refusal import Refusal
from lossquiz.core.tables import Row, Sheet
from lossquiz.courses.files import A_CLASS
from lossquiz.rosters.reading import webwork
from lossquiz.rosters.reading.columns import IDENTIFYING, Columns, Meaning, columns_of, identifies

MOST_PEOPLE = 20_000
MOST_TITLE_ROWS = 20
_BETWEEN_ADDRESSES = re.compile(r"[\s,;<>()]+")
_WORD_OR_GAP = re.compile(r"[\s,;<>()]+|[^\s,;<>()]+")


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[Row]
    columns: Columns

    def name_of(self, column: int) -> str:
        return self.headings[column] or str(column + 1)

    def column_called(self, name: str) -> int:
        """Finds a column by its heading or, if it has none, its number."""
        names = list(map(self.name_of, range(len(self.headings))))
        if name not in names:
            raise Refusal(f"No column is headed “{name:.40}”.")
        return names.index(name)


def find_table(sheets: Sequence[Sheet]) -> Table:
    """The table of people. If none is recognised it is the first sheet, for the instructor to name its columns."""
    found = {sheet.name: table for sheet in sheets if (table := _headed(sheet) or _webwork(sheet) or _bare(sheet.rows))}
    if len(found) > 1:
        raise Refusal(f"More than one sheet lists people: {', '.join(found)}. Import each as a file of its own.")
    table = next(iter(found.values())) if found else _unknown(sheets[0].rows)
    if len(table.rows) > MOST_PEOPLE:
        raise Refusal(A_CLASS.too_long)
    return table


def with_columns(table: Table, choices: Sequence[str], ignored: Sequence[int] = ()) -> Table:
    """The table with meanings chosen as in `email=Courriel`. With no heading, no column has that meaning."""
    meanings, columns = {meaning.name.lower(): meaning for meaning in Meaning}, dict(table.columns)
    chosen: Columns = {}
    for choice in choices:
        name, _, heading = choice.partition("=")
        if name not in meanings:
            raise Refusal(f"A column cannot mean “{name:.40}”. The meanings are: {', '.join(meanings)}.")
        columns.pop(meanings[name], None)
        if heading:
            chosen[meanings[name]] = table.column_called(heading)
    kept = {meaning: column for meaning, column in columns.items() if column not in (*chosen.values(), *ignored)}
    return Table(table.headings, table.rows, kept | chosen)


def _headed(sheet: Sheet) -> Table | None:
    rows = sheet.rows
    candidates = [(columns_of(row.cells), place) for place, row in enumerate(rows[:MOST_TITLE_ROWS])]
    above_people = [each for each in candidates if not any(map(_has_address, rows[each[1]].cells))]
    columns, place = max(above_people, key=lambda each: len(each[0]), default=({}, 0))
    if not identifies(columns):
        return None
    table = Table(rows[place].cells, rows[place + 1 :], columns)
    if sheet.separator == ",":
        _check_widths(table)
    return table


def _webwork(sheet: Sheet) -> Table | None:
    people = webwork.class_list(sheet.rows)
    return Table(webwork.HEADINGS, people, columns_of(webwork.HEADINGS)) if people else None


def _check_widths(table: Table) -> None:
    """Refuses a name that a comma has split, as in `Lind, Jörg,jlind`, where no address would show the slip."""
    name = table.columns.get(Meaning.NAME, A_CLASS.columns)
    moved = {meaning for meaning in IDENTIFYING if table.columns.get(meaning, 0) > name}
    for row in table.rows if moved and Meaning.EMAIL not in moved else ():
        if len(row.cells) > len(table.headings) and "," not in row.cell(name) and row.cell(name + 1)[:1].isalpha():
            raise Refusal(f"Row {row.number} has more cells than headings. Put quotes around a name with a comma.")


def _bare(rows: list[Row]) -> Table | None:
    addressed = [place for place, row in enumerate(rows) if any(map(_has_address, row.cells))]
    if 2 * len(addressed) < len(rows):
        return None  # a letter or a log may mention an address too
    start = addressed[0]
    first, people = rows[start], rows[start:]
    with_address = [cell for cell in first.cells if _has_address(cell)]
    if len(with_address) == len(first.cells) or any(_BETWEEN_ADDRESSES.search(cell) for cell in with_address):
        is_titled = start == 0 or len(rows[start - 1].cells) == 1
        each = (Row(row.number, cells) for row in people for cells in _addresses(", ".join(row.cells)))
        listed = list(islice(each, MOST_PEOPLE + 1))
        return Table(["Name", "Email"], listed, {Meaning.NAME: 0, Meaning.EMAIL: 1}) if is_titled else None
    if start and len(rows[start - 1].cells) > 1:
        return None  # headings that mean nothing to us
    return Table([""] * len(first.cells), people, _guessed(first.cells))


def _has_address(cell: str) -> bool:
    return "@" in cell[1:-1]


def _addresses(line: str) -> Iterator[list[str]]:
    """Each address of a line, as in the To field of an email, with the words before it as its name."""
    before: list[str] = []
    for word in (found[0] for found in _WORD_OR_GAP.finditer(line)):
        if _has_address(word):
            yield ["".join(before).strip(" \t,;<>()\"'"), word]
            before = []
        else:
            before.append(word)
    if rest := "".join(before).strip(" \t,;<>()"):
        yield [rest]


def _guessed(cells: list[str]) -> Columns:
    """The columns that a row's cells make plain without headings: the address, a number, and one or two names."""
    columns = {Meaning.EMAIL: next(place for place, cell in enumerate(cells) if _has_address(cell))}
    if len(numbers := [place for place, cell in enumerate(cells) if re.fullmatch(r"\d{4,}", cell)]) == 1:
        columns[Meaning.NUMBER] = numbers[0]
    names = [place for place, cell in enumerate(cells) if cell and not re.search(r"[\d@]", cell)]
    if len(names) > 1 and " " not in cells[names[0]]:
        columns |= {Meaning.FIRST_NAME: names[0], Meaning.LAST_NAME: names[1]}
    elif names:
        columns[Meaning.NAME] = names[0]
    return columns


def _unknown(rows: list[Row]) -> Table:
    widest = max(rows[:MOST_TITLE_ROWS], key=lambda row: len(row.cells))
    return Table(widest.cells, rows[rows.index(widest) + 1 :], columns_of(widest.cells))
