"""Tables as people save them: CSV with any common separator and encoding, or a spreadsheet. No Django."""

from lossquiz.core.tables.limits import Limits
from lossquiz.core.tables.numbers import AmbiguousNumberError, DecimalMark, looks_like_number, read_numbers
from lossquiz.core.tables.sheets import Row, Sheet, heading, read_sheets, text_as_sheet

__all__ = [
    "AmbiguousNumberError",
    "DecimalMark",
    "Limits",
    "Row",
    "Sheet",
    "heading",
    "looks_like_number",
    "read_numbers",
    "read_sheets",
    "text_as_sheet",
]
