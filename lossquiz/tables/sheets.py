"""From a file's bytes to rows of text."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import chardet

from lossquiz.tables.workbooks import read_workbook

MOST_BYTES = 50 * 2**20  # of a file, and of what it unpacks to
MOST_CELLS = 5_000_000
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# What spreadsheets write. Given every encoding to choose from, a short Western roster is often taken for another.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932", "cp949", "gb18030")
_SEPARATORS = "\t;|,"  # the comma comes last because it also turns up inside numbers and names
_SAMPLED_ROWS = 200
_DECORATION = re.compile(r"[-=_*:+\s]{3,}|```\w*|sep=.?")


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]  # trimmed, with no empty ones at the end

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    """Blank rows and ruled lines are left out. Titles and notes stay, since only the caller knows its own header."""

    name: str
    rows: list[Row]
    separator: str  # empty for a spreadsheet


def read_sheets(content: bytes, most_bytes: int = MOST_BYTES, most_cells: int = MOST_CELLS) -> list[Sheet]:
    """The visible sheets that hold anything; a text file is one sheet. Raises a `ValueError` that names the cause."""
    if len(content) > most_bytes:
        raise ValueError(f"The file holds more than {most_bytes / 2**20:.3g} MB.")
    if content.startswith(_WORKBOOK_MARKS):
        sheets = [Sheet(name, _rows(rows), "") for name, rows in read_workbook(content, most_bytes, most_cells).items()]
    else:
        sheets = [_delimited(text_of(content))]
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise ValueError("The file is empty.")
    return filled


def heading(cell: str) -> str:
    """A column's name in the form to compare: without case, spacing, punctuation or a unit in brackets."""
    plain = unicodedata.normalize("NFKC", cell).casefold()
    if plain.endswith((")", "]")):
        plain = re.split(r"(?<=\S)\s*[(\[]", plain, maxsplit=1)[0]
    return re.sub(r"[\W_]", "", plain)


def text_of(content: bytes) -> str:
    if not (encoding := chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)["encoding"]):
        raise ValueError("The file is neither text nor a spreadsheet. Save it as XLSX or CSV.")
    try:
        return content.decode(encoding)
    except UnicodeError as error:
        raise ValueError(f"The file cannot be read as text ({error}). Save it in UTF-8.") from None


def _delimited(text: str) -> Sheet:
    try:
        separator = max(_SEPARATORS, key=lambda separator: _evenness(text, separator))
        rows = _rows(_records(text, separator))
    except csv.Error as error:
        raise ValueError(f"The file cannot be read as CSV ({error}). Save it as XLSX, or as CSV in UTF-8.") from None
    _check_quotes(rows, separator)
    return Sheet("", rows, separator)


def _check_quotes(rows: list[Row], separator: str) -> None:
    """A quotation mark that is left open takes the rows below it into its cell, and they would be lost unseen."""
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


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader)


def _evenness(text: str, separator: str) -> int:
    """How many of the first rows this separator splits into the same number of cells."""
    widths = [len(cells) for _, cells in islice(_records(text, separator), _SAMPLED_ROWS) if cells]
    return max(Counter(width for width in widths if width > 1).values(), default=0)


def _rows(records: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    rows = []
    for number, raw in records:
        cells = [unicodedata.normalize("NFC", cell).strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if not all(_DECORATION.fullmatch(cell) for cell in cells if cell):
            rows.append(Row(number, cells))
    return rows
