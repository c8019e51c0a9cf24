"""A draft is the editor's fields as they were typed. This turns one into a definition, and back."""

from typing import Any

from exercises.authoring.definitions import Definition, OnData, Template, fields_of, read_definition
from exercises.authoring.faults import Fault, Faults
from lossquiz.authoring.uploads import Column

Draft = dict[str, Any]

LINES = "conditions", "hints"  # lists that are typed one entry a line
# What each kind of part has beside its id and prompt. The editor hides the rest, and keeps what was typed there.
_TYPED = {"key", "mistakes", "form"}
PART_FIELDS = {
    "number": {*_TYPED, "label"},
    "expression": {*_TYPED, "label", "symbols", "off_data"},
    "equation": {*_TYPED, "symbols"},
    "set": {"key", "mistakes", "label", "symbols", "any_member"},
    "choice": {"key", "mistakes"},
    "written": set(),
}


def draft_of(definition: Definition) -> tuple[Draft, list[Column]]:
    draft, columns = fields_of(definition), list[Column]()
    if isinstance(definition, Template):
        draft |= {name: "\n".join(draft[name]) for name in LINES}
    if isinstance(definition, OnData):
        columns = [{"heading": name, "values": draft[name]} for name in ("x", "y") if draft[name]]
        draft |= {"x": "x" if definition.x else "", "y": "y"}
    return draft, columns


def definition_of(draft: Draft, columns: list[Column]) -> Definition:
    """Raises `Faults`."""
    fields = dict(draft)
    if draft["kind"] == "template":
        fields |= {name: list(filter(str.strip, draft.get(name, "").splitlines())) for name in LINES}
        fields["parts"] = list(map(_part, draft["parts"]))
    if draft["kind"] == "data":
        fields |= _picked(draft, columns)
    return read_definition(_without_blanks(fields))


def stands_for(draft: Draft, columns: list[Column], definition: Definition) -> bool:
    try:
        return definition_of(draft, columns) == definition
    except Faults:
        return False


def _part(part: Draft) -> Draft:
    wanted = {"id", "kind", "prompt", *PART_FIELDS.get(part.get("kind", ""), ())}
    return {name: value for name, value in part.items() if name in wanted}


def _picked(draft: Draft, columns: list[Column]) -> Draft:
    """The readings of the chosen columns, from the rows that have them all."""
    values = {column["heading"]: column["values"] for column in columns}
    names = ["y"] if draft.get("family") == "best-constant" else ["x", "y"]
    if missing := [name for name in names if draft.get(name) not in values]:
        raise Faults([Fault("Choose a column.", name) for name in missing])
    if len(names) > 1 and draft["x"] == draft["y"]:
        raise Faults([Fault("Choose two different columns.", "x")])
    rows = [row for row in zip(*(values[draft[name]] for name in names), strict=False) if all(row)]
    picked: Draft = {"x": [], "x_heading": ""}
    for place, name in enumerate(names):
        picked[name] = [row[place] for row in rows]
        picked[f"{name}_heading"] = draft.get(f"{name}_heading", "").strip() or draft[name]
    return picked


def _without_blanks(value: Any) -> Any:
    """An empty box takes its default, and a row that was added and not yet filled in counts for nothing."""
    if isinstance(value, dict):
        return {name: _without_blanks(each) for name, each in value.items() if not _is_blank(each)}
    if not isinstance(value, list):
        return value
    entries = list(map(_without_blanks, value))
    while entries and entries[-1] == {}:
        entries.pop()
    return entries


def _is_blank(value: Any) -> bool:
    return isinstance(value, str) and not value.strip()
