"""Reads each row of the table as a person, or says why it is none."""

import re
import unicodedata
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from lossquiz.accounts.searching import folded
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables import Row
from lossquiz.core.tables.writing import FORMULA_STARTS
from lossquiz.rosters.reading import unread
from lossquiz.rosters.reading.columns import IDENTIFYING, Meaning, identifies
from lossquiz.rosters.reading.table import Table

LONGEST = {Meaning.EMAIL: 254, Meaning.NUMBER: 100, Meaning.CANVAS_ID: 100, Meaning.SECTION: 100}
LONGEST_NAME = 150
MOST_FAULTS_SHOWN = 5
_NOTHING = {"-", "–", "—", "n/a", "#n/a"}
_FOOTER = re.compile(
    r"((grand )?totals?|exported|generated|printed|source|notes?|end of)(:| |$)|(count|sum)(:|$| \d| of )|(#|\d+) ",
    re.I,
)
_STAFF = re.compile(
    r"teach|instruct|lectur|prof\b|profess?[eo]|tutor|assistant|grader|designer|builder|observer|manager|admin|staff"
    r"|\bta\b",
    re.I,
)
_STUDENT = re.compile(r"(student|learner)s? ?(\(.*\))?$", re.I)  # whatever they study
_GONE = re.compile(r"drop(ped)?|withdr[ae]wn?", re.I)
_PARTICLES = {"della", "delle", "degli", "dalla", "binti", "binte", "vanden", "vander"}  # and any shorter word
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
    notes: list[str] = field(default_factory=list)


def read_people(table: Table) -> Roster:
    """The table's people. Refuses the whole table if any row is at fault, and names the first few."""
    if not identifies(table.columns):
        raise Refusal(
            "This does not look like a roster: no column is headed Email, Username or Student ID. "
            f"The headings are: {', '.join(table.headings):.200}"
        )
    roster, faults = Roster(notes=unread.notes(table)), []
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
    roster.people = sorted({id(person): person for person in seen.values()}.values(), key=lambda person: person.row)
    if not roster.people:
        raise Refusal("The roster lists no students.")
    return roster


def _cleaned(meaning: Meaning, cell: str) -> str:
    """A cell without what programs add to an identifier: '007, ="007", 7.0, and Brightspace's #007."""
    if not cell.isprintable():
        cell = "".join(each for each in cell if each.isspace() or unicodedata.category(each) != "Cc")
    if (cell := " ".join(cell.split())).casefold() in _NOTHING:
        return ""
    if meaning in IDENTIFYING:
        cell = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", cell)))
        return _WRAPPING.sub(r"\1\2\3", cell.removesuffix(";").rstrip())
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
    roles = values.get(Meaning.ROLE, "")[:LONGEST_NAME]
    if any(_STAFF.search(role) and not _STUDENT.search(role.strip()) for role in re.split("[,;/|]| and ", roles)):
        return f"Not a student: {roles:.40}"
    if _GONE.fullmatch(status := values.get(Meaning.STATUS, "")):
        return f"{status.capitalize()}: {_name_in(values) or text:.40}"
    has_no_other_key = not any(values.get(meaning, text) != text for meaning in IDENTIFYING)
    is_remark = has_no_other_key and len(text.split()) > 5 and not _could_be_a_name(text)
    is_footer = _FOOTER.match(text) and (has_no_other_key or text.rstrip(":").lower() == "total")
    if not values or ((is_remark or is_footer) and "@" not in "".join(row.cells)):
        return f"No person: {text:.40}"
    return ""


def _could_be_a_name(text: str) -> bool:
    """Tells a name from a sentence: it has no figures, and no words in lower case but particles such as `de la`."""
    words = text.replace(",", " ").split()
    has_prose = any(word.islower() and len(word) > 3 and word not in _PARTICLES for word in words)
    return not (has_prose or re.search(r"[\d:!?]", text))


def _name_in(values: Values) -> str:
    return " ".join(values[part] for part in (Meaning.NAME, Meaning.FIRST_NAME, Meaning.LAST_NAME) if part in values)


def _is_test_student(values: Values, *, is_last: bool) -> bool:
    """Whether a row is Canvas's test student, known by its name, a hash for a login, no number, or coming last."""
    has_no_number = Meaning.NUMBER not in values
    if set(_name_in(values).replace(",", " ").split()) == {"Test", "Student"}:
        return is_last or has_no_number
    return is_last and has_no_number and bool(re.fullmatch(r"[0-9a-f]{40}", values.get(Meaning.LOGIN, "")))


def _person(row: Row, values: Values) -> Listed:
    if not values.keys() & set(IDENTIFYING):
        raise ValueError(f"“{next(iter(values.values())):.40}” has no email, username or student number.")
    for meaning, value in values.items():
        if len(value) > (longest := LONGEST.get(meaning, LONGEST_NAME)):
            raise ValueError(f"“{meaning.label}” has more than {longest} characters.")
        if meaning in IDENTIFYING and _ROUNDED.fullmatch(value):
            raise ValueError(f"a spreadsheet has rounded a number to {value}. Use the file as it was downloaded.")
    if email := values.get(Meaning.EMAIL):
        try:
            validate_email(email)
        except ValidationError:
            raise ValueError(f"“{email:.60}” is not an email address.") from None
    name = values.pop(Meaning.NAME, "")
    if second := values.get(Meaning.SECOND_SURNAME):
        values[Meaning.LAST_NAME] = f"{values.get(Meaning.LAST_NAME, '')} {second}".strip()[:LONGEST_NAME]
    for meaning in Meaning.SECOND_SURNAME, Meaning.ROLE, Meaning.STATUS:
        values.pop(meaning, None)
    if turned := _LAST_FIRST.fullmatch(name):
        name, values = "", {Meaning.LAST_NAME: turned[1].strip(), Meaning.FIRST_NAME: turned[2].strip()} | values
    if name and Meaning.FIRST_NAME not in values and folded(values.get(Meaning.LAST_NAME, "")) not in folded(name):
        name, values[Meaning.FIRST_NAME] = "", name  # beside a surname that it lacks, "Name" is the given name
    parts = (values.get(Meaning.FIRST_NAME, ""), values.get(Meaning.LAST_NAME, ""))
    return Listed(row.number, (name or " ".join(parts)).strip()[:LONGEST_NAME], values)


def _repeats(person: Listed, seen: dict[tuple[Meaning, str], Listed]) -> str:
    """Remembers a person, joined to the earlier rows that share an identifier. Two people may share none."""
    earlier = {id(seen[key]): (seen[key], key[0]) for key in _keys(person) if key in seen}
    whole = person
    for other, shared in sorted(earlier.values(), key=lambda each: -each[0].row):
        if not _are_one(whole, other):
            raise ValueError(f"“{person.values[shared]:.60}” belongs to somebody else in row {other.row}.")
        whole = Listed(other.row, other.name or whole.name, whole.values | other.values)
    seen.update(dict.fromkeys(_keys(whole), whole))
    return f"The same person as in row {whole.row}" if earlier else ""


def _keys(person: Listed) -> list[tuple[Meaning, str]]:
    return [(meaning, person.values[meaning].casefold()) for meaning in IDENTIFYING if meaning in person.values]


def _are_one(one: Listed, other: Listed) -> bool:
    others = dict(_keys(other))
    words = [set(folded(each.name).split()) for each in (one, other)]
    names_clash = all(words) and words[0].isdisjoint(words[1])
    return not names_clash and all(others.get(meaning, value) == value for meaning, value in _keys(one))
