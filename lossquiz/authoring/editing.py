"""Between a draft and the editor's nested forms."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any, cast

from django.forms import ChoiceField
from django.http import QueryDict

from exercises.authoring.faults import Path
from exercises.families import catalogue
from lossquiz.authoring.drafts import Draft
from lossquiz.authoring.forms import FORMS, Rows
from lossquiz.authoring.uploads import Column

_FOLDS = {"id_conditions": "id_values", "id_table": "id_values", "id_hints": "id_help", "id_solution": "id_help"}


@dataclass
class Section:
    form: Rows
    rows: dict[str, list["Section"]]
    is_full: dict[str, bool]


def posted_draft(kind: str, data: QueryDict) -> Draft:
    return {"kind": kind, **_posted(FORMS[kind], data, "")}


def sections(draft: Draft, columns: list[Column]) -> Section:
    whole = _section(FORMS[draft["kind"]], draft, "")
    for name in "x", "y":
        if isinstance(field := whole.form.fields.get(name), ChoiceField):
            field.choices = [("", "Choose"), *((column["heading"],) * 2 for column in columns)]
    if draft["kind"] == "reworded" and (family := catalogue().get(draft.get("family", ""))):
        offered = "; ".join(f"{name} = {' or '.join(each.values)}" for name, each in family.options.items())
        whole.form.fields["options"].help_text = f"One a line: {offered}." if offered else "This question has none."
        cast(ChoiceField, whole.form.fields["level"]).choices = family.level_names
    return whole


def rearrange(draft: Draft, action: str) -> str:
    """Adds, removes or raises a row, as in `remove parts-0-mistakes-1`. Gives the id of the place to go back to."""
    verb, _, place = action.partition(" ")
    steps, form, rows, most = place.split("-"), FORMS[draft["kind"]], list[Draft](), 0
    try:
        node: Any = draft
        for step in steps:
            if not step.isdecimal():
                (form, most), rows = form.rows[step], node[step]
            node = node[int(step) if step.isdecimal() else step]
    except (LookupError, TypeError, ValueError):
        return ""
    if node is rows:
        if verb == "add" and len(rows) < most:
            rows.append(_new_part(rows) if place == "parts" else _new_figure(rows) if place == "figures" else {})
        return anchor((*steps, len(rows) - 1))
    number = int(steps.pop())
    if verb in ("remove", "raise"):
        del rows[number]
    if verb == "raise":
        rows.insert(max(number - 1, 0), node)
    return anchor((*steps, max(number - 1, 0)) if rows else tuple(steps))


def anchor(path: Path) -> str:
    """The id of a field's box, or of a row. An entry of a list that has one box is found at that box."""
    if len(path) == 2 and path[0] not in ("values", "figures", "parts", "originals"):
        path = path[:1]
    return f"id_{'-'.join(map(str, path)) or 'title'}"


def open_folds(draft: Draft, anchors: Iterable[str]) -> set[str]:
    """The ids of the folds that hold these places. A question with one part is short enough to be shown whole."""
    if len(draft.get("parts", [])) <= 1:
        anchors = [*anchors, "id_values", "id_parts-0", "id_help"]
    found = (re.match(r"id_(?:(?:parts|figures)-\d+|[a-z]+)", each) for each in anchors)
    return {_FOLDS.get(each[0], each[0]) for each in found if each}


def _new_part(parts: list[Draft]) -> Draft:
    taken = {part.get("id") for part in parts}
    id = next(id for number in count(len(parts) + 1) if (id := f"part{number}") not in taken)
    return {"id": id, "kind": "number", "mistakes": []}


def _new_figure(figures: list[Draft]) -> Draft:
    taken = {figure.get("name") for figure in figures}
    return {"name": next(name for number in count(1) if (name := f"figure{number}") not in taken), "letter": "x"}


def _posted(kind: type[Rows], data: QueryDict, prefix: str) -> Draft:
    form = kind(data, prefix=prefix)
    draft = {field.name: _storable(field.data) for field in form}
    for name, (row, most) in kind.rows.items():
        prefixes = [f"{form.add_prefix(name)}-{place}" for place in range(most)]
        draft[name] = [_posted(row, data, each) for each in prefixes if f"{each}-{next(iter(row.base_fields))}" in data]
    return draft


def _storable(value: Any) -> Any:
    """A value with plain line ends, and without null characters, which PostgreSQL cannot store."""
    if isinstance(value, list):
        return list(map(_storable, value))
    return value if isinstance(value, bool) else (value or "").replace("\0", "").replace("\r\n", "\n")


def _section(kind: type[Rows], draft: Draft, prefix: str) -> Section:
    form = kind(initial=draft, prefix=prefix)
    rows = {
        name: [
            _section(row, each, f"{form.add_prefix(name)}-{place}") for place, each in enumerate(draft.get(name, []))
        ]
        for name, (row, _) in kind.rows.items()
    }
    return Section(form, rows, {name: len(rows[name]) >= most for name, (_, most) in kind.rows.items()})
