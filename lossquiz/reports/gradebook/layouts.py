"""The gradebook as rows: our own layout, and the one that each LMS imports."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from lossquiz.accounts.models import LMS_PREFIX
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables.writing import Value
from lossquiz.core.ui.filters import points
from lossquiz.courses.models import Membership
from lossquiz.reports.gradebook.services import Cell, Row

PLACES = 4
EXCUSED = "EX"
Grid = list[list[Value]]
Layout = Callable[[Sequence[ProblemSet], Sequence[Row]], Grid]


def plain(problem_sets: Sequence[ProblemSet], rows: Sequence[Row]) -> Grid:
    before, after = ["name", "username", "email", "student number", "section"], ["so far %", "total %", "notes"]
    titles = _apart((each.title for each in problem_sets), before + after)
    grid: Grid = [[*before, *titles, *after]]
    for row in rows:
        member, account = row.member, row.member.user
        marks = [EXCUSED if cell.grade.excused else number(cell.mark and cell.mark.earned) for cell in row.cells]
        notes = ["test student"] * member.is_test + [f"waiting: {each.title}" for each in row.pending]
        person = [account.name, account.username, account.email, member.student_number, member.section]
        grid.append([*person, *marks, number(row.so_far), number(row.total), "; ".join(notes)])
    return grid


def canvas(problem_sets: Sequence[ProblemSet], rows: Sequence[Row]) -> Grid:
    identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    grid: Grid = [
        [*identity, *_apart((_canvas_title(each.title) for each in problem_sets), identity, "{} [{}]")],
        ["    Points Possible", "", "", "", "", *(number(each.points) for each in problem_sets)],
    ]
    for row in rows:
        member = row.member
        name = (
            f"{member.last_name}, {member.first_name}" if member.last_name and member.first_name else member.user.name
        )
        marks = [EXCUSED if cell.grade.excused else upload(cell) for cell in row.cells]
        grid.append([name, member.canvas_id, member.student_number, login(member), member.section, *marks])
    return grid


def moodle(problem_sets: Sequence[ProblemSet], rows: Sequence[Row]) -> Grid:
    identity = ["First name", "Last name", "ID number", "Username", "Email address"]
    grid: Grid = [[*identity, *_apart((each.title for each in problem_sets), identity)]]
    require_distinct(rows, _email)
    for row in rows:
        member = row.member
        keys = [member.student_number, login(member), _email(member)]
        grid.append([*_names(member), *keys, *map(upload, row.cells)])
    return grid


def blackboard(problem_sets: Sequence[ProblemSet], rows: Sequence[Row]) -> Grid:
    titles = zip(blackboard_titles(problem_sets), problem_sets, strict=True)
    headings = [f"{title} [Total Pts: {points(each.points)} Score]" for title, each in titles]
    grid: Grid = [["Last Name", "First Name", "Username", "Student ID", *headings]]
    for row in rows:
        member = row.member
        grid.append([*reversed(_names(member)), login(member), member.student_number, *map(upload, row.cells)])
    return grid


def brightspace(problem_sets: Sequence[ProblemSet], rows: Sequence[Row]) -> Grid:
    titles = zip(_apart(re.sub("[<>]", " ", each.title) for each in problem_sets), problem_sets, strict=True)
    headings = [f"{title} Points Grade <Numeric MaxPoints:{points(each.points)}>" for title, each in titles]
    grid: Grid = [["OrgDefinedId", "Username", *headings, "End-of-Line Indicator"]]
    for row in rows:
        member = row.member
        is_number_only = not member.login and member.user.username == member.student_number
        keys = [key and f"#{key}" for key in (member.student_number, "" if is_number_only else login(member))]
        grid.append([*keys, *map(upload, row.cells), "#"])
    return grid


LMS_LAYOUTS: dict[str, Layout] = {each.__name__: each for each in (canvas, moodle, blackboard, brightspace)}


def login(member: Membership) -> str:
    """The name by which an LMS knows the member. It is empty if we made the username up."""
    username = member.user.username
    return member.login or ("" if re.fullmatch(f"{LMS_PREFIX}[0-9a-f]{{12}}", username) else username)


def require_distinct(rows: Sequence[Row], key: Callable[[Membership], str]) -> None:
    """Refuses two rows for one person, as from a roster and the join link, since the empty one could win."""
    seen: dict[str, Membership] = {}
    for member in (row.member for row in rows):
        if (value := key(member).casefold()) and (other := seen.setdefault(value, member)) is not member:
            raise Refusal(
                f"The accounts {other.user.username} and {member.user.username} are both “{value}” to the LMS, so "
                "one's grades would replace the other's. If they are one person, have them open their invitation, or "
                "drop the account that has no work. Otherwise correct the roster."
            )


def upload(cell: Cell, scale: Fraction | None = None) -> Value:
    """A cell's value for an LMS. Work that can still be begun is left blank, or the student would see a 0."""
    if not cell.mark or cell.is_ahead:
        return ""
    return number(cell.mark.earned if scale is None else cell.mark.earned * scale)


def blackboard_titles(problem_sets: Sequence[ProblemSet]) -> list[str]:
    return _apart(each.title.replace("|", "/") for each in problem_sets)


@lru_cache(maxsize=4096)
def number(value: Fraction | Decimal | None) -> Value:
    return "" if value is None else Decimal(points(value, PLACES))


def _email(member: Membership) -> str:
    return member.listed_email or member.user.email


def _names(member: Membership) -> tuple[str, str]:
    if member.last_name:
        return member.first_name, member.last_name
    first, _, last = member.user.name.rpartition(" ")
    return first, last


def _canvas_title(title: str) -> str:
    """A title safe for Canvas, which takes a last number in brackets for an id, and skips headings like its totals'."""
    return re.sub(r"(Current|Final|Override) (?=Score|Points|Grade)", r"\1-", re.sub(r"\((\d+)\)$", r"[\1]", title))


def _apart(titles: Iterable[str], taken: Sequence[str] = (), again: str = "{} ({})") -> list[str]:
    headings = list(taken)
    for title in titles:
        heading, copy = title, 1
        while heading in headings:
            heading = again.format(title, copy := copy + 1)
        headings.append(heading)
    return headings[len(taken) :]
