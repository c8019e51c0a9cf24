"""From a file's bytes to rows of text."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lossquiz.core.tables.limits import Limits
from lossquiz.core.tables.text import Guess, decode
from lossquiz.core.tables.workbooks import read_workbook

ANY_TABLE = Limits()
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = "\t;|,"  # the comma comes last because it also turns up inside numbers and names
_SAMPLED_ROWS = 200
_MOST_BLANK_ROWS = 2**20  # a spreadsheet may save every row that it has
_DECORATION = re.compile(r"[-=_*:+\s]{3,}|```\w*|sep=.?")
_DECIMAL = re.compile(r"[-+\d.]+,\d+")


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]  # trimmed, with no empty ones at the end

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    """A table's rows as text, without blank or ruled ones. Titles stay, since only the caller knows its header."""

    name: str
    rows: list[Row]
    separator: str  # empty for a spreadsheet, as is the text
    text: str = ""
    guess: Guess | None = None


def read_sheets(content: bytes, limits: Limits = ANY_TABLE, encoding: str = "", only: str = "") -> list[Sheet]:
    """The visible sheets that hold anything, or `only` that one. Raises a `ValueError` that names the cause."""
    if len(content) > limits.bytes:
        raise ValueError(f"The file holds more than {limits.bytes / 2**20:.3g} MB.")
    if not is_workbook(content):
        text, guess = decode(content, encoding)
        return [text_as_sheet(text, limits)._replace(guess=guess)]
    sheets = [Sheet(name, _rows(rows, limits), "") for name, rows in read_workbook(content, limits, only).items()]
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise ValueError(f"There is no sheet “{only:.40}” with anything on it." if only else "The file is empty.")
    return filled


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOK_MARKS)


def text_as_sheet(text: str, limits: Limits = ANY_TABLE) -> Sheet:
    """Splits text into cells at the likeliest separator, or raises a `ValueError` that names the cause."""
    # The CSV reader hands over a whole row at once, so one endless row has to be caught before it starts.
    if max(map(text.count, _SEPARATORS)) > limits.cells:
        raise ValueError(f"The file holds more than {limits.cells:,} cells.")
    if max(map(text.count, "\r\n")) > limits.rows + _MOST_BLANK_ROWS:
        raise ValueError(limits.too_long)
    lines = io.StringIO(text, newline="")
    try:
        separator = max(_SEPARATORS, key=lambda separator: _evenness(_records(lines, separator), limits))
        rows = _rows(_records(lines, separator), limits)
    except csv.Error as error:
        raise ValueError(f"The file cannot be read as CSV ({error}). Save it as XLSX, or as CSV in UTF-8.") from None
    if not rows:
        raise ValueError("The file is empty.")
    _check_quotes(rows, separator)
    return Sheet("", rows, separator, text)


def heading(cell: str) -> str:
    """A column's name in the form to compare: without case, spacing, punctuation or a unit in brackets."""
    plain = unicodedata.normalize("NFKC", cell).casefold()
    if plain.endswith((")", "]")):
        plain = re.split(r"(?<=\S)\s*[(\[]", plain, maxsplit=1)[0]
    return re.sub(r"[\W_]", "", plain)


def _check_quotes(rows: list[Row], separator: str) -> None:
    """Refuses a quotation mark that is left open, which would take the rows below it into its cell unseen."""
    width = max((len(row.cells) for row in rows), default=0)
    for row in rows:
        for cell in row.cells:
            if separator in cell and cell.count(separator) >= width - 1:
                first, *below = cell.splitlines()
                if separator in "".join(below):
                    raise ValueError(
                        f"The quotation mark in row {row.number - len(below)}, before “{first:.40}”, seems not to be "
                        "closed. Close or delete it, or take the line breaks out of that cell."
                    )


def _records(lines: io.StringIO, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The CSV records that hold anything, with their line numbers, and without a semicolon at the end."""
    lines.seek(0)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for cells in filter(any, reader):
        cells[-1] = cells[-1].rstrip().removesuffix(";")
        yield reader.line_num, cells


def _evenness(records: Iterable[tuple[int, list[str]]], limits: Limits) -> tuple[int, int]:
    """How many of the first rows a separator splits into the same number of cells, and then how many it only ends.

    The semicolon of `1,5;` counts in full, as it shows that the comma is a decimal one.
    """
    widths, ended = Counter[int](), 0
    for _, cells in islice(records, _SAMPLED_ROWS):
        if cells[1:] == [""] and not _DECIMAL.fullmatch(cells[0]):
            ended += 1
        elif len(cells) > 1:
            widths[len(cells)] += 1
        if len(cells) > limits.columns:
            break
    return max(widths.values(), default=0), ended


def _rows(records: Iterable[tuple[int, Sequence[str]]], limits: Limits) -> list[Row]:
    rows = []
    for count, (number, raw) in enumerate(records, 1):
        if count > limits.rows:
            raise ValueError(limits.too_long)
        if any(raw[limits.columns :]):
            raise ValueError(f"A table can have at most {limits.columns:,} columns, and row {number} has more.")
        cells = [unicodedata.normalize("NFC", cell).strip() for cell in raw[: limits.columns]]
        while cells and not cells[-1]:
            cells.pop()
        if not all(_DECORATION.fullmatch(cell) for cell in cells if cell):
            rows.append(Row(number, cells))
    return rows
