"""Reads a spreadsheet in a process of its own, by running this file.

Calamine allocates the whole rectangle between a sheet's corners, and aborts if it cannot. A file of a few kilobytes
can ask for gigabytes, and nothing tells the size before the sheet is loaded.
"""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

if TYPE_CHECKING:  # importing the package would slow the child's start
    from lossquiz.core.tables.limits import Limits

MOST_MEMORY = 2**30
MOST_SECONDS = 60

Sheets = dict[str, list[tuple[int, list[str]]]]


def read_workbook(content: bytes, limits: "Limits", only: str) -> Sheets:
    """The numbered rows of each visible sheet, as text, to one past the limit. Raises a `ValueError`."""
    command = [sys.executable, "-P", __file__, json.dumps([limits.bytes, limits.rows, limits.cells, only])]
    try:
        child = subprocess.run(command, input=content, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise ValueError("The spreadsheet takes too long to read. Save it as CSV.") from None
    if child.returncode:
        is_too_wide = b"memory" in child.stderr.lower()
        raise ValueError(_too_wide(limits.cells) if is_too_wide else _unreadable("it is damaged"))
    reply: Sheets | str = json.loads(child.stdout)
    if isinstance(reply, str):
        raise ValueError(reply)
    return reply


def _too_wide(most_cells: int) -> str:
    return f"The sheets span more than {most_cells:,} cells. Look for a stray cell far from the table."


def _unreadable(cause: object) -> str:
    return f"The file is not a spreadsheet that can be read ({cause}). Save it as XLSX or CSV."


def _sheets_or_fault(file: io.BytesIO, most_bytes: int, most_rows: int, most_cells: int, only: str) -> Sheets | str:
    try:
        if zipfile.is_zipfile(file) and sum(each.file_size for each in zipfile.ZipFile(file).infolist()) > most_bytes:
            return f"The file unpacks to more than {most_bytes / 2**20:.3g} MB."
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        names = [name for name in names if only.strip().casefold() in ("", name.strip().casefold())]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (CalamineError, zipfile.BadZipFile) as error:
        return _too_wide(most_cells) if "Cell limit" in str(error) else _unreadable(error)
    if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in sheets if sheet.end) > most_cells:
        return _too_wide(most_cells)
    return {sheet.name: list(islice(_filled_rows(sheet), most_rows + 1)) for sheet in sheets}


def _filled_rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    if sheet.start:
        margin = [""] * sheet.start[1]  # Calamine gives the empty rows above a table, but not the columns beside it
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for number, row in enumerate(rows, 1):
            if row.count("") < len(row):
                yield number, [*margin, *map(_text, row)]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # what a spreadsheet shows: 0.1 + 0.2 is 0.3
    return cell.value if isinstance(cell, CellError) else str(cell)


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # not every system has this limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    print(json.dumps(_sheets_or_fault(io.BytesIO(sys.stdin.buffer.read()), *json.loads(sys.argv[1]))))
