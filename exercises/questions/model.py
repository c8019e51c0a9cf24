"""A question is JSON and nothing more, so a stored one can be shown and graded without the code that made it.

Text is Markdown with `$…$` maths. Numbers are exact strings. Keys and mistakes are in the checker's notation.
"""

from typing import NotRequired, TypedDict, cast

from exercises.figures import Figure


class Choice(TypedDict):
    id: str
    text: str


class Mistake(TypedDict):
    id: str
    answer: str
    feedback: str


class OpenPart(TypedDict):
    """What a student may know of a part."""

    id: str
    kind: str
    prompt: str
    label: NotRequired[str]  # LaTeX that stands before the box
    symbols: NotRequired[dict[str, str]]
    places: NotRequired[int]
    match: NotRequired[str]
    form: NotRequired[str]
    choices: NotRequired[list[Choice]]


class PartKey(TypedDict):
    key: str
    mistakes: list[Mistake]


class Part(OpenPart, PartKey):
    pass


class Content(TypedDict):
    """What a family draws."""

    text: str
    data: dict[str, list[str]]
    headings: dict[str, str]  # what each series of the data measures
    given: dict[str, str]
    figure: Figure
    parts: list[Part]
    solution: str
    solution_figure: Figure


class Question(Content):
    family: str
    seed: int


def without_key(part: Part) -> OpenPart:
    return cast(OpenPart, {name: value for name, value in part.items() if name in OpenPart.__annotations__})


def key_of(part: Part) -> PartKey:
    return {"key": part["key"], "mistakes": part["mistakes"]}
