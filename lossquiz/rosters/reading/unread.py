"""The columns that have no meaning. One that looks like a name, number or address is never passed over unasked."""

import re
from collections.abc import Callable, Collection, Iterator

from lossquiz.accounts.searching import folded
from lossquiz.rosters.reading.columns import Meaning
from lossquiz.rosters.reading.table import Table

_SAMPLED_ROWS, _MOST_NAMED = 200, 8
_NAMES = (Meaning.NAME, Meaning.FIRST_NAME, Meaning.LAST_NAME)
_NAME = re.compile(r"(?:[^\W\d_]|[\u0900-\u0e7f'’.,-]){2,}(?: (?:[^\W\d_]|[\u0900-\u0e7f'’.,-])+){0,7}")
_NUMBER = re.compile(r"[#']?[A-Za-z]{0,4}[-/]?\d{4,}(?:[-/]?[A-Za-z\d]{1,2}|[-/]\d{3,})?|\d{2}[-/]?[A-Za-z]{0,4}\d{3,}")
_NUMBER_HEADING = re.compile(r"\b(?:id|no|nr|num|number|numero|matric\w*)\b|nummer")
_YEAR = re.compile(r"(?:[A-Za-z]{1,4}[-/]?)?20[1-4]\d(?:[-/]?[A-Za-z]{1,2}\d?|[-/](?:20)?\d\d?)?")  # or a term: FA2026
_ISSUER = re.compile(r"\b(?:school|college|campus|institution|exam)\b(?=(?: \w+)? (?:id|no|nr|num|number)\b)")
_SURNAME_HEADING = re.compile(
    r"surname|(?:last|family).?name|apellido|cognom|sobrenome|nachname|nazwisko|e[ft]ternam?v?n|achternaam|sukunimi"
)
_ABOUT_OTHER_THINGS = re.compile(
    r"\b(?:phone|tele\w+|mobile|zip|post\w*|date|born|birth\w*|dob|year|term|time|last (?:access|download)\w*|crn"
    r"|plz|course|class|team|room|seat|score|points?|pts|total|grade|marks?|quiz|exam|credits?|level|integration|root"
    r"|notes?|comments?|major|program\w*|degree|department|faculty|school|college|campus|institution|city|country"
    r"|gender|pronouns?|status|availability|advis[eo]r|teacher|instructor|tutor|parent|guardian|recitation)\b"
)


def doubts(table: Table, settled: Collection[int] = ()) -> list[str]:
    """A sentence for each column, other than the `settled` ones, that seems to hold what the roster still lacks."""
    return [
        f"{_called(table, column)} looks like {kind}, such as “{cells[0]:.40}”, but its meaning is not known."
        for column, cells in _unread(table)
        if column not in settled and (kind := _looks_like(table, column, cells))
    ][:_MOST_NAMED]


def notes(table: Table) -> list[str]:
    """What the preview says of the columns."""
    found = []
    if unread := [table.name_of(column) for column, _ in _unread(table)]:
        more = f", and {len(unread) - _MOST_NAMED:,} more" if unread[_MOST_NAMED:] else ""
        found.append(f"Columns that are not read: {', '.join(f'“{name:.40}”' for name in unread[:_MOST_NAMED])}{more}.")
    if Meaning.ROLE not in table.columns and {"groups", "gruppen", "groupes", "grupos"} & set(
        map(folded, table.headings)
    ):
        found.append("This list has no roles, so staff may be among these people. Moodle's participants include them.")
    return found


def _called(table: Table, column: int) -> str:
    return f"The column “{table.headings[column]:.60}”" if table.headings[column] else f"Column {column + 1}"


def _unread(table: Table) -> Iterator[tuple[int, list[str]]]:
    for column in range(len(table.headings)):
        if column not in table.columns.values() and (cells := _cells(table, column)):
            yield column, cells


def _cells(table: Table, column: int) -> list[str]:
    return [cell for row in table.rows[:_SAMPLED_ROWS] if (cell := row.cell(column))]


def _looks_like(table: Table, column: int, cells: list[str]) -> str:
    def mostly(test: Callable[[str], object]) -> bool:
        return 3 * sum(bool(test(cell[:100])) for cell in cells) >= 2 * len(cells)

    heading, known = folded(table.headings[column][:200]).replace("_", " "), table.columns
    is_a_copy = any(cells == _cells(table, other) for other in known.values())
    if is_a_copy or _ABOUT_OTHER_THINGS.search(_ISSUER.sub("", heading)):  # a "Campus ID" is the student's
        return ""
    if _SURNAME_HEADING.search(heading):
        return "surnames"
    if 2 * len(set(cells)) <= len(cells) and len(set(cells)) < 10:
        return ""  # a category
    if Meaning.EMAIL not in known and mostly(lambda cell: "@" in cell[1:-1]):
        return "email addresses"
    is_headed_so = _NUMBER_HEADING.search(heading) and mostly(re.compile(r"\d{3}").search)
    is_numbered = is_headed_so or (mostly(_NUMBER.fullmatch) and not all(map(_YEAR.fullmatch, cells)))
    if Meaning.NUMBER not in known and is_numbered:
        return "student numbers"
    return "names" if mostly(_NAME.fullmatch) and not _has_whole_names(table) else ""


def _has_whole_names(table: Table) -> bool:
    columns = [table.columns[meaning] for meaning in _NAMES if meaning in table.columns]
    cells = [cell for column in columns for cell in _cells(table, column)]
    return len(columns) > 1 or (Meaning.NAME in table.columns and 2 * sum(" " in cell for cell in cells) > len(cells))
