"""Tables for a spreadsheet to open. Text stays text, even where it looks like a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

import xlsxwriter

Value = str | Decimal
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(rows: Iterable[Sequence[Value]], separator: str = ",", *, quote_all: bool = False) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def to_xlsx(rows: Sequence[Sequence[Value]], name: str) -> bytes:
    """A workbook of one sheet, whose headings and first column stay in view."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                if value != "":
                    (sheet.write_string if isinstance(value, str) else sheet.write_number)(number, column, value)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.set_column(0, len(rows[0]) - 1, 18)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
    return file.getvalue()


def _cell(value: Value) -> str:
    if isinstance(value, Decimal):
        return f"{value:f}"
    return f"'{value}" if value.startswith(FORMULA_STARTS) else value
