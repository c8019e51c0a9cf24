"""Reads each row of the table as a person, or says why it is none."""

import re
import unicodedata
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from lossquiz.refusal import Refusal
from lossquiz.rosters.reading.columns import IDENTIFYING, LABELS, Meaning, identifies
from lossquiz.rosters.reading.table import Table
from lossquiz.tables import Row
from lossquiz.tables.writing import FORMULA_STARTS

LONGEST = {Meaning.EMAIL: 254, Meaning.NUMBER: 100, Meaning.CANVAS_ID: 100, Meaning.SECTION: 100}
LONGEST_NAME = 150
MOST_FAULTS_SHOWN = 5
_NOTHING = {"-", "–", "—", "n/a", "#n/a"}
_FOOTER = re.compile(
    r"((grand )?totals?|count|sum|exported|generated|printed|source|notes?|end of)(:| |$)|(#|\d+) ", re.I
)
_STAFF = re.compile(
    r"teach|instruct|lectur|prof|tutor|assistant|grader|designer|builder|observer|manager|admin|staff|\bta\b", re.I
)
_LAST_FIRST = re.compile(r"([^,=()<>]+), ?(?!(?:Jr|Sr|II|III|IV)\.?$)([^,=<>]+)")
_WRAPPING = re.compile(r"""^="(.*)"$|^<(.*)>$|^(\d+)\.0+$|^(?:[#']|mailto:)""")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")

Values = dict[Meaning, str]


@dataclass(frozen=True)
class Listed:
    row: int
    name: str  # empty where the roster gives none
    values: Values  # those that are not blank

    @property
    def identifier(self) -> str:
        return next(self.values[meaning] for meaning in IDENTIFYING if meaning in self.values)


@dataclass(frozen=True)
class Skipped:
    row: int
    reason: str


@dataclass
class Roster:
    people: list[Listed] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def read_people(table: Table) -> Roster:
    """Refuses the whole table if any row is at fault, and names the first few."""
    if not identifies(table.columns):
        raise Refusal(
            "This does not look like a roster: no column is headed Email, Username or Student ID. "
            f"The headings are: {', '.join(table.headings):.200}"
        )
    roster, faults = Roster(), []
    seen: dict[tuple[Meaning, str], Listed] = {}
    for row in table.rows:
        cells = {meaning: _cleaned(meaning, row.cell(column)) for meaning, column in table.columns.items()}
        values = {meaning: cell for meaning, cell in cells.items() if cell}
        try:
            if reason := _why_nobody(table, row, values, is_first=not seen) or _repeats(_person(row, values), seen):
                roster.skipped.append(Skipped(row.number, reason))
        except ValueError as fault:
            faults.append(f"Row {row.number}: {fault}")
    if faults:
        more = f" There are {len(faults)} such rows." if len(faults) > MOST_FAULTS_SHOWN else ""
        raise Refusal(" ".join(faults[:MOST_FAULTS_SHOWN]) + more)
    roster.people = list({id(person): person for person in seen.values()}.values())
    if not roster.people:
        raise Refusal("The roster lists no students.")
    return roster


def _cleaned(meaning: Meaning, cell: str) -> str:
    """Without what programs add to an identifier: '007, ="007", 7.0, and Brightspace's #007."""
    if not cell.isprintable():
        cell = "".join(each for each in cell if each.isspace() or unicodedata.category(each) != "Cc")
    if (cell := " ".join(cell.split())).casefold() in _NOTHING:
        return ""
    if meaning in IDENTIFYING:
        cell = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", cell)))
        return _WRAPPING.sub(r"\1\2\3", cell)
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def _why_nobody(table: Table, row: Row, values: Values, *, is_first: bool) -> str:
    text = next(cell for cell in row.cells if cell)
    if row.cells == table.headings:
        return "The headings again"
    if Meaning.CANVAS_ID in table.columns:
        if is_first and not values.keys() & set(IDENTIFYING):
            return f"Canvas's “{text:.40}” row"
        if _is_test_student(values, is_last=row is table.rows[-1]):
            return "Canvas's test student"
    if values.get(Meaning.LOGIN, "").endswith("_previewuser"):
        return "Blackboard's preview student"
    if _STAFF.search(role := values.get(Meaning.ROLE, "")):
        return f"Not a student: {role:.40}"
    has_no_other_key = not any(values.get(meaning, text) != text for meaning in IDENTIFYING)
    is_remark = has_no_other_key and len(text.split()) > 5
    is_footer = _FOOTER.match(text) and (has_no_other_key or text.rstrip(":").lower() == "total")
    if not values or ((is_remark or is_footer) and "@" not in "".join(row.cells)):
        return f"No person: {text:.40}"
    return ""


def _is_test_student(values: Values, *, is_last: bool) -> bool:
    """Canvas does not flag it. It comes last, has no student number, and has a known name or a hash for a login."""
    name = " ".join(values.get(part, "") for part in (Meaning.NAME, Meaning.FIRST_NAME, Meaning.LAST_NAME))
    has_no_number = Meaning.NUMBER not in values
    if set(name.replace(",", " ").split()) == {"Test", "Student"}:
        return is_last or has_no_number
    return is_last and has_no_number and bool(re.fullmatch(r"[0-9a-f]{40}", values.get(Meaning.LOGIN, "")))


def _person(row: Row, values: Values) -> Listed:
    if not values.keys() & set(IDENTIFYING):
        raise ValueError(f"“{next(iter(values.values())):.40}” has no email, username or student number.")
    for meaning, value in values.items():
        if len(value) > (longest := LONGEST.get(meaning, LONGEST_NAME)):
            raise ValueError(f"“{LABELS[meaning]}” has more than {longest} characters.")
        if meaning in IDENTIFYING and _ROUNDED.fullmatch(value):
            raise ValueError(f"a spreadsheet has rounded a number to {value}. Use the file as it was downloaded.")
    if email := values.get(Meaning.EMAIL):
        try:
            validate_email(email)
        except ValidationError:
            raise ValueError(f"“{email:.60}” is not an email address.") from None
    name = values.pop(Meaning.NAME, "")
    values.pop(Meaning.ROLE, None)
    if turned := _LAST_FIRST.fullmatch(name):
        name, values = "", {Meaning.LAST_NAME: turned[1].strip(), Meaning.FIRST_NAME: turned[2].strip()} | values
    parts = (values.get(Meaning.FIRST_NAME, ""), values.get(Meaning.LAST_NAME, ""))
    return Listed(row.number, (name or " ".join(parts)).strip()[:LONGEST_NAME], values)


def _repeats(person: Listed, seen: dict[tuple[Meaning, str], Listed]) -> str:
    """Remembers a new person. Somebody in two sections is listed twice, but two people may share no identifier."""
    keys = {meaning: person.values[meaning].casefold() for meaning in IDENTIFYING if meaning in person.values}
    for meaning, value in keys.items():
        if earlier := seen.get((meaning, value)):
            if any(earlier.values.get(other, same).casefold() != same for other, same in keys.items()):
                raise ValueError(f"“{person.values[meaning]:.60}” belongs to somebody else in row {earlier.row}.")
            return f"The same person as in row {earlier.row}"
    seen.update(dict.fromkeys(keys.items(), person))
    return ""
