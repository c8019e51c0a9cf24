"""The kinds of answer. Each is a folder here, and other code asks `kind_of(part)` and never tests a kind's name."""

from importlib import import_module

from exercises.checker import Reading
from exercises.kinds.kind import Kind, Marking, require_complete
from exercises.kinds.part import OpenPart

__all__ = ["ADDED_FIELDS", "EDITORS", "KINDS", "Kind", "Marking", "kind_of", "reading_of"]

_FOLDERS = (  # in the editor's order; stored parts hold these names
    "number",
    "expression",
    "equation",
    "set",
    "choice",
    "multi",
    "order",
    "list",
    "matrix",
    "drag",
    "working",
    "blocks",
    "sketch",
    "written",
)
KINDS = {name: require_complete(import_module(f"{__name__}.{name}").KIND) for name in _FOLDERS}
EDITORS = {name: kind.editor for name, kind in KINDS.items() if kind.editor}
ADDED_FIELDS = {name: field for editor in EDITORS.values() for name, field in editor.adds.items()}


def kind_of(part: OpenPart) -> Kind:
    return KINDS[part["kind"]](part)


def reading_of(part: OpenPart, text: str) -> Reading:
    return kind_of(part).preview(text)
