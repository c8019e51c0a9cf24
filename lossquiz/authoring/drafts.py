"""A draft is the editor's fields as they were typed. This turns one into a definition, and back."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import product, zip_longest
from typing import Any

from exercises.authoring.definitions import ROWS_OF, Definition, OnData, Reworded, Template, fields_of, read_definition
from exercises.authoring.faults import Fault, Faults
from exercises.authoring.reworded.version import part_ids
from exercises.kinds import EDITORS
from lossquiz.authoring.uploads import Cells, Column

Draft = dict[str, Any]

LINES = "conditions", "hints"  # lists that are typed one entry a line
DRAWING = "draw", "letter", "across", "up", "x_label", "y_label"


def draft_of(definition: Definition, table: Sequence[Column] = ()) -> tuple[Draft, list[Column]]:
    """A definition as a draft, with the columns to choose from. An uploaded `table` that fits it is kept."""
    draft, columns = fields_of(definition), list(table)
    if isinstance(definition, Template):
        draft |= {name: "\n".join(draft[name]) for name in LINES}
        own = draft.pop("columns")
        if own and not stands_for(draft, columns, definition):
            columns = own
    if isinstance(definition, Reworded):
        named = {each.id for each in definition.originals}
        draft["originals"] += [{"id": id} for id in part_ids(definition) if id not in named]
        draft["options"] = "\n".join(f"{name} = {value}" for name, value in definition.options.items())
        draft["hints"] = "\n".join(definition.hints)
    if isinstance(definition, OnData):
        readings = {name: draft[name] for name in ("x", "y") if draft[name]}
        if not (headings := _found_in(columns, readings)):
            columns, headings = _added_to(columns, readings)
        draft |= {"x": "", **headings}
    return draft, columns


def _found_in(columns: list[Column], readings: Cells) -> dict[str, str]:
    """The headings of the columns from which these readings would be picked, if there are such."""

    def holds(column: Column, values: list[str]) -> bool:
        its = map(Decimal, filter(None, column["values"]))
        return all(Decimal(value) in its for value in values)  # in order, since `in` uses up what it passes

    candidates = [[column for column in columns if holds(column, values)] for values in readings.values()]
    wanted = [tuple(map(Decimal, row)) for row in _whole_rows(list(readings.values()))]
    for chosen in product(*candidates):
        headings = [column["heading"] for column in chosen]
        rows = (tuple(map(Decimal, row)) for row in _whole_rows([column["values"] for column in chosen]))
        if len(set(headings)) == len(headings) and all(one == other for one, other in zip_longest(rows, wanted)):
            return dict(zip(readings, headings, strict=True))
    return {}


def _added_to(columns: list[Column], readings: Cells) -> tuple[list[Column], dict[str, str]]:
    """Adds readings as new columns, below the table's rows, so that they cannot be paired with those."""
    kept = [column for column in columns if not column.get("is_copy")]
    gap = [""] * max((len(column["values"]) for column in kept), default=0)
    headings = {name: f"{name}, not from the table" if kept else name for name in readings}
    added = [Column(heading=headings[name], values=gap + values, is_copy=True) for name, values in readings.items()]
    return kept + added, headings


def _whole_rows(columns: list[list[str]]) -> list[tuple[str, ...]]:
    return [row for row in zip(*columns, strict=False) if all(row)]


def definition_of(draft: Draft, columns: list[Column]) -> Definition:
    """Reads a draft as a definition, or raises `Faults`."""
    fields = dict(draft)
    if draft["kind"] == "template":
        fields |= {name: list(filter(str.strip, draft.get(name, "").splitlines())) for name in LINES}
        fields["parts"] = list(map(_part, draft["parts"]))
        fields["figures"] = list(map(_figure, draft.get("figures", [])))
        fields["columns"] = _drawn_from(draft, columns)
    if draft["kind"] == "reworded":
        settings = (line.partition("=") for line in draft.get("options", "").splitlines() if line.strip())
        fields["options"] = {name.strip(): value for name, _, value in settings}
        fields["hints"] = list(filter(str.strip, draft.get("hints", "").splitlines()))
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
    """A part with only the fields that its kind has. The editor hides the rest, and keeps what was typed there."""
    editor = EDITORS.get(part.get("kind", ""))
    wanted = {"id", "kind", "prompt", "weight", *(editor.fields if editor else ())}
    return {name: value for name, value in part.items() if name in wanted}


def _figure(figure: Draft) -> Draft:
    """An image takes the place of a drawing, whose boxes the editor then hides."""
    return {name: value for name, value in figure.items() if not (figure.get("image") and name in DRAWING)}


def _drawn_from(draft: Draft, columns: list[Column]) -> list[Draft]:
    """The columns that a template's values name, with the rows that have them all."""
    phrases = (ROWS_OF.fullmatch(" ".join(value.get("formula", "").split())) for value in draft.get("values", []))
    named = {phrase["heading"] for phrase in phrases if phrase}
    used = [column for column in columns if column["heading"] in named]
    rows = _whole_rows([column["values"] for column in used])
    return [{"heading": each["heading"], "values": [row[place] for row in rows]} for place, each in enumerate(used)]


def _picked(draft: Draft, columns: list[Column]) -> Draft:
    """The readings of the chosen columns, from the rows that have them all."""
    values = {column["heading"]: column["values"] for column in columns}
    names = ["y"] if draft.get("family") == "best-constant" else ["x", "y"]
    if missing := [name for name in names if draft.get(name) not in values]:
        raise Faults([Fault("Choose a column.", name) for name in missing])
    if len(names) > 1 and draft["x"] == draft["y"]:
        raise Faults([Fault("Choose two different columns.", "x")])
    rows = _whole_rows([values[draft[name]] for name in names])
    picked: Draft = {"x": [], "x_heading": ""}
    for place, name in enumerate(names):
        picked[name] = [row[place] for row in rows]
        picked[f"{name}_heading"] = draft.get(f"{name}_heading", "").strip() or draft[name]
    return picked


def _without_blanks(value: Any) -> Any:
    """Drops empty boxes, which then take their defaults, and last rows that were added and not filled in."""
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
