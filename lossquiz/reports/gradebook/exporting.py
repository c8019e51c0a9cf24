from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import HttpResponse

from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables.writing import to_csv, to_xlsx
from lossquiz.courses.access import membership
from lossquiz.courses.files import CSV, Upload, download, uploaded_sheets
from lossquiz.reports.gradebook.blackboard import filled_in
from lossquiz.reports.gradebook.layouts import LMS_LAYOUTS, Grid, login, plain, require_distinct
from lossquiz.reports.gradebook.services import Gradebook, Row, gradebook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Export:
    """The gradebook as a file, of one section or of some problem sets if those are given."""

    user: User
    course_id: int
    section: str = ""
    set_ids: Collection[int] = ()

    def as_csv(self, layout: str = "", encoding: str = "utf-8") -> HttpResponse:
        text = to_csv(self._grid(layout), quote_all=layout == "blackboard")
        return self._file(text.encode(encoding), CSV, "csv", layout)

    def as_xlsx(self) -> HttpResponse:
        return self._file(to_xlsx(self._grid(""), "Grades"), XLSX, "xlsx")

    def into_blackboard(self, file: Upload) -> HttpResponse:
        """Fills in Blackboard's download, in its own form: tabs in a file named .xls, or commas."""
        problem_sets, sheet = self._book.problem_sets, uploaded_sheets(file)[0]
        grid = filled_in(sheet, problem_sets, self._real_rows())
        if sheet.separator == "\t":
            text = to_csv(grid, "\t", quote_all=True)
            return self._file(text.encode("utf-16"), "text/tab-separated-values; charset=utf-16", "xls", "blackboard")
        return self._file(to_csv(grid, quote_all=True).encode(), CSV, "csv", "blackboard")

    @cached_property
    def _book(self) -> Gradebook:
        book = gradebook(self.user, self.course_id, section=self.section)
        if strangers := set(self.set_ids) - {each.pk for each in book.problem_sets}:
            raise Refusal(f"Problem set {min(strangers)} is not in this gradebook.")
        chosen = [each for each in book.problem_sets if each.pk in self.set_ids]
        return replace(book, problem_sets=chosen or book.problem_sets)

    def _grid(self, layout: str) -> Grid:
        book = self._book
        if layout in ("", "plain"):
            return plain(book.problem_sets, book.rows(book.students))
        if layout not in LMS_LAYOUTS:
            raise Refusal(f"There is no layout “{layout:.40}”. There are: plain, {', '.join(LMS_LAYOUTS)}.")
        return LMS_LAYOUTS[layout](book.problem_sets, self._real_rows())

    def _real_rows(self) -> list[Row]:
        rows = self._book.rows(self._book.students.filter(is_test=False))
        require_distinct(rows, login)
        return rows

    def _file(self, content: bytes, content_type: str, extension: str, layout: str = "") -> HttpResponse:
        title = membership(self.user, self.course_id).course.title
        return download(content, content_type, f"{title} {self.section} grades {layout}", extension)
