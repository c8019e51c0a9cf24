"""The gradebook as CSV."""

import csv
import io

from lossquiz.gradebook.services import Cell, Gradebook
from lossquiz.ui.filters import points

PLACES = 4
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(book: Gradebook) -> str:
    headings = ["name", "username", "email"]
    for problem_set in book.problem_sets:
        heading, copy = problem_set.title, 1
        while heading in headings:
            copy += 1
            heading = f"{problem_set.title} ({copy})"
        headings.append(heading)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, headings))
    for row in book.rows:
        person = row.student.name, row.student.username, row.student.email
        writer.writerow([*map(_as_text, person), *map(_points, row.cells)])
    return text.getvalue()


def _as_text(value: str) -> str:
    """A spreadsheet would run `=1+1`."""
    return f"'{value}" if value.startswith(FORMULA_STARTS) else value


def _points(cell: Cell) -> str:
    """Work that has not been graded is never passed off as a zero."""
    return "" if cell.ungraded and not cell.points else points(cell.points or 0, PLACES)
