"""A question is JSON and nothing more, so a stored one can be shown and graded without the code that made it.

Text is Markdown with `$…$` maths. Numbers are exact strings. Keys, mistakes and rules are in the checker's notation.
"""

from typing import NotRequired, TypedDict, cast

from exercises.figures import Figure


class Choice(TypedDict):
    id: str
    text: str


class Handle(TypedDict):
    """What is dragged: an upright line along the axis, or with a pivot, the slope of a line through it."""

    figure: Figure
    low: float
    high: float
    step: float
    pivot: NotRequired[list[float]]


class Mistake(TypedDict):
    id: str
    answer: str
    feedback: str


class Condition(TypedDict):
    """A relation that a list `y` must satisfy. Failing it is a named mistake."""

    id: str
    holds: str
    feedback: str


class Follow(TypedDict):
    """A further right answer, made from the student's own earlier ones. See `rules.py`."""

    answer: str
    when: NotRequired[str]


class OpenPart(TypedDict):
    """What a student may know of a part."""

    id: str
    kind: str
    prompt: str
    label: NotRequired[str]  # LaTeX that stands before the box
    symbols: NotRequired[dict[str, str]]
    size: NotRequired[str]  # the letter for the number of readings, where it is not `n`
    places: NotRequired[int]
    match: NotRequired[str]
    form: NotRequired[str]
    off_data: NotRequired[bool]
    choices: NotRequired[list[Choice]]  # for a choice, a multi and an order
    length: NotRequired[list[int]]  # the fewest and the most numbers in a list
    handle: NotRequired[Handle]


class PartKey(TypedDict):
    key: str  # for a list with conditions, one example, or `none` if there is no such list
    mistakes: list[Mistake]
    follows: NotRequired[list[Follow]]
    conditions: NotRequired[list[Condition]]
    known: NotRequired[dict[str, list[str]]]  # other series that the conditions name


class Part(OpenPart, PartKey):
    pass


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
    return cast(OpenPart, {name: value for name, value in part.items() if name in OpenPart.__annotations__})


def key_of(part: Part) -> PartKey:
    return cast(PartKey, {name: value for name, value in part.items() if name in PartKey.__annotations__})
