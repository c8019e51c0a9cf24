"""From a file's bytes to rows of text."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import chardet
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

MOST_BYTES = 50 * 2**20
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


def read_sheets(content: bytes) -> list[Sheet]:
    """The visible sheets that hold anything; a text file is one sheet. Raises a `ValueError` that names the cause."""
    _check_size(len(content))
    sheets = _workbook(content) if content.startswith(_WORKBOOK_MARKS) else [_delimited(content)]
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise ValueError("The file is empty.")
    return filled


def heading(cell: str) -> str:
    """A column's name in the form to compare: without case, spacing, punctuation or a unit in brackets."""
    plain = unicodedata.normalize("NFKC", cell).casefold()
    return re.sub(r"(?<=\S)\s*[(\[].*[)\]]$|[\W_]", "", plain)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(f"The file holds more than {MOST_BYTES // 2**20} MB.")


def _workbook(content: bytes) -> list[Sheet]:
    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            _check_size(sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"The file is not a spreadsheet that can be read ({error}). Save it as XLSX or CSV.") from None
    if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in sheets if sheet.end) > MOST_CELLS:
        raise ValueError(f"The sheets span more than {MOST_CELLS:,} cells. Look for a stray cell far from the table.")
    grids = [sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in sheets]
    texts = [[[_text(cell) for cell in row] for row in grid] for grid in grids]
    return [Sheet(name, _rows(enumerate(grid, 1)), "") for name, grid in zip(names, texts, strict=True)]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # what a spreadsheet shows: 0.1 + 0.2 is 0.3
    return cell.value if isinstance(cell, CellError) else str(cell)


def _delimited(content: bytes) -> Sheet:
    if not (encoding := chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)["encoding"]):
        raise ValueError("The file is neither text nor a spreadsheet. Save it as XLSX or CSV.")
    try:
        text = content.decode(encoding)
        separator = max(_SEPARATORS, key=lambda separator: _evenness(text, separator))
        return Sheet("", _rows(_records(text, separator)), separator)
    except (UnicodeError, csv.Error) as error:
        raise ValueError(f"The file cannot be read as CSV ({error}). Save it as XLSX, or as CSV in UTF-8.") from None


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
