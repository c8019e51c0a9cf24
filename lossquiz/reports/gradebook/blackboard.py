"""Fills in a download from Blackboard, whose headings hold the column ids that an upload needs."""

import re
from collections.abc import Sequence
from fractions import Fraction

from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables import Sheet, heading
from lossquiz.reports.gradebook.layouts import Grid, blackboard_titles, login, upload
from lossquiz.reports.gradebook.services import Row

_COLUMN = re.compile(r"(?P<title>.{1,300}?) ?(?:\[[^\[:]*:[^\[\d]*(?P<most>\d{1,9}(?:[.,]\d{1,5})?)[^\[]*\])? ?\|\d+")
LONGEST_HEADING = 400


def filled_in(sheet: Sheet, problem_sets: Sequence[ProblemSet], rows: Sequence[Row]) -> Grid:
    """Blackboard's download with our grades. Its other grade columns are left out, so no upload overwrites them."""
    (_, headings), *people = sheet.rows
    graded = {
        place: found for place, cell in enumerate(headings) if (found := _COLUMN.fullmatch(cell[:LONGEST_HEADING]))
    }
    key = next((place for place, cell in enumerate(headings) if heading(cell) == "username"), None)
    if key is None or not graded:
        raise Refusal(
            "This is not a download from Blackboard: that has a Username column, and headings like “Quiz |66046”."
        )
    identity, targets = range(min(graded)), _targets(graded, problem_sets)
    by_number = {row.member.student_number: row for row in rows if row.member.student_number}
    by_login = {login(row.member).casefold(): row for row in rows if login(row.member)}
    grid: Grid = [[headings[place] for place in (*identity, *targets)]]
    for person in people:
        row = by_login.get(person.cell(key).casefold())
        if not row and heading(sheet.rows[0].cell(key + 1)) == "studentid":
            row = by_number.get(person.cell(key + 1))
        if row:
            marks = {
                place: upload(cell, scale) for (place, scale), cell in zip(targets.items(), row.cells, strict=True)
            }
            kept = [person.cell(place) if mark == "" else mark for place, mark in marks.items()]
            grid.append([*map(person.cell, identity), *kept])
    if len(grid) == 1:
        raise Refusal("Nobody in the download is a student here. Import it as a roster first, to match the usernames.")
    return grid


def _targets(graded: dict[int, re.Match[str]], problem_sets: Sequence[ProblemSet]) -> dict[int, Fraction | None]:
    """For each set in turn, its column, and what scales its points to that column's maximum."""
    targets = {}
    for title, problem_set in zip(blackboard_titles(problem_sets), problem_sets, strict=True):
        places = [place for place, found in graded.items() if found["title"].casefold() == title.casefold()]
        if len(places) != 1 or places[0] in targets:
            raise Refusal(
                f"The download needs one column named “{title}”. Add or rename it in Blackboard and download again, "
                "or leave that problem set out."
            )
        most = Fraction((graded[places[0]]["most"] or "0").replace(",", "."))
        targets[places[0]] = most / Fraction(problem_set.points) if most and problem_set.points else None
    return targets
