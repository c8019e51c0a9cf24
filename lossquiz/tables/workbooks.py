"""Reads a spreadsheet in a process of its own, by running this file.

Calamine allocates the whole rectangle between a sheet's corners, and aborts if it cannot. A file of a few kilobytes
can ask for gigabytes, and nothing tells the size before the sheet is loaded.
"""

import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

MOST_MEMORY = 2**30
MOST_SECONDS = 60

Sheets = dict[str, list[tuple[int, list[str]]]]


def read_workbook(content: bytes, most_bytes: int, most_cells: int) -> Sheets:
    """The numbered rows of each visible sheet, as text. Raises a `ValueError` that names the cause."""
    command = [sys.executable, "-P", __file__, str(most_bytes), str(most_cells)]
    try:
        child = subprocess.run(command, input=content, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise ValueError("The spreadsheet takes too long to read. Save it as CSV.") from None
    if child.returncode:
        raise ValueError(_too_wide(most_cells) if b"memory" in child.stderr.lower() else _unreadable("it is damaged"))
    reply: Sheets | str = json.loads(child.stdout)
    if isinstance(reply, str):
        raise ValueError(reply)
    return reply


def _too_wide(most_cells: int) -> str:
    return f"The sheets span more than {most_cells:,} cells. Look for a stray cell far from the table."


def _unreadable(cause: object) -> str:
    return f"The file is not a spreadsheet that can be read ({cause}). Save it as XLSX or CSV."


def _sheets_or_fault(file: io.BytesIO, most_bytes: int, most_cells: int) -> Sheets | str:
    try:
        if zipfile.is_zipfile(file) and sum(each.file_size for each in zipfile.ZipFile(file).infolist()) > most_bytes:
            return f"The file unpacks to more than {most_bytes / 2**20:.3g} MB."
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (CalamineError, zipfile.BadZipFile) as error:
        return _too_wide(most_cells) if "Cell limit" in str(error) else _unreadable(error)
    if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in sheets if sheet.end) > most_cells:
        return _too_wide(most_cells)
    found: Sheets = {}
    for sheet in sheets:
        rows = ([_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True))
        found[sheet.name] = [(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]
    return found


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # what a spreadsheet shows: 0.1 + 0.2 is 0.3
    return cell.value if isinstance(cell, CellError) else str(cell)


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # not every system has this limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    print(json.dumps(_sheets_or_fault(io.BytesIO(sys.stdin.buffer.read()), *map(int, sys.argv[1:]))))
