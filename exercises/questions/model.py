"""A question is JSON and nothing more, so a stored one can be shown and graded without the code that made it."""

from collections.abc import Iterable
from typing import TypedDict, cast

from exercises.figures import Figure
from exercises.kinds import kind_of
from exercises.kinds.part import OpenPart as OpenPart
from exercises.kinds.part import Part as Part
from exercises.kinds.part import PartKey


class Content(TypedDict):
    """What a family draws."""

    text: str
    data: dict[str, list[str]]
    headings: dict[str, str]  # what each series of the data measures
    given: dict[str, str]
    figures: list[Figure]
    parts: list[Part]
    hints: list[str]
    solution: str
    solution_figures: list[Figure]


class Question(Content):
    family: str
    seed: int
    level: int


def without_key(part: Part) -> OpenPart:
    """The fields that a student may know. Any that is not declared open is secret."""
    known = {*OpenPart.__annotations__, *kind_of(part).open_fields}
    return cast(OpenPart, {name: value for name, value in part.items() if name in known})


def key_of(part: Part) -> PartKey:
    known = without_key(part)
    return cast(PartKey, {name: value for name, value in part.items() if name not in known})


def with_options(parts: Iterable[OpenPart]) -> list[str]:
    """The ids of the parts that can be guessed."""
    return [part["id"] for part in parts if kind_of(part).has_options]


def marked_by_hand(parts: Iterable[OpenPart]) -> list[str]:
    return [part["id"] for part in parts if kind_of(part).is_marked_by_hand]
