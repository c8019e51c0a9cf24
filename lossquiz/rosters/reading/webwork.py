"""WeBWorK's class list, which has a fixed order of fields and no headings."""

from itertools import dropwhile

from lossquiz.core.tables import Row

HEADINGS = [
    "Student ID",
    "Last name",
    "First name",
    "Status",
    "Comment",
    "Section",
    "Recitation",
    "Email",
    "Login",
    "Role",
]
_STATUS, _EMAIL, _LOGIN, _PERMISSION = 3, 7, 8, 10
_STATUSES = {
    **dict.fromkeys(("", "c", "current", "enrolled"), "Enrolled"),
    **dict.fromkeys(("a", "audit"), "Audit"),
    **dict.fromkeys(("d", "drop", "withdraw"), "Dropped"),
    **dict.fromkeys(("o", "observer", "p", "proctor"), "Staff"),
}


def class_list(rows: list[Row]) -> list[Row]:
    """A class list's people under `HEADINGS`, without their passwords, or none if it is not such a list."""
    below_titles = dropwhile(lambda row: len(row.cells) <= _STATUS and "@" not in "".join(row.cells), rows)
    people = [row for row in below_titles if not row.cell(0).startswith("#")]
    fitting = [row for row in people if _fits(row)]
    if 2 * len(fitting) <= len(people) or not any(row.cell(_STATUS) or row.cell(_EMAIL) for row in fitting):
        return []
    return list(map(_person, people))


def _fits(row: Row) -> bool:
    email = row.cell(_EMAIL)
    is_named = row.cell(_LOGIN) and any(row.cells[1:_STATUS]) and len(row.cells) <= _PERMISSION + 3
    has_address_in_place = (not email or "@" in email) and "@" not in "".join(row.cells[:_STATUS])
    return bool(is_named and has_address_in_place and row.cell(_STATUS).lower() in _STATUSES)


def _person(row: Row) -> Row:
    if len(row.cells) <= _STATUS:  # a note or a total, whose first cell is no student number
        return Row(row.number, ["", " ".join(row.cells)])
    cells = [row.cell(column) for column in range(_LOGIN + 1)]
    cells[_STATUS] = _STATUSES.get(cells[_STATUS].lower(), cells[_STATUS])
    is_staff = cells[_STATUS] == "Staff" or row.cell(_PERMISSION) not in ("", "0")
    return Row(row.number, [*cells, "Staff" if is_staff else "Student"])
