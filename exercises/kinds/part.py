"""The fields that a part of any kind may have. A kind adds its own in its folder.

Text is Markdown with `$…$` maths. Numbers are exact strings. Keys, mistakes and rules are in the checker's notation.
"""

from typing import NotRequired, TypedDict

from exercises.figures import Figure


class Choice(TypedDict):
    id: str
    text: str
    figure: NotRequired[Figure]


class Mistake(TypedDict):
    id: str
    answer: str
    feedback: str


class Condition(TypedDict):
    """A relation that an answer must satisfy. Failing it is a named mistake."""

    id: str
    holds: str
    feedback: str


class Follow(TypedDict):
    """A further right answer, made from the student's own earlier ones. See `questions/rules.py`."""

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
    weight: NotRequired[str]  # where its author gave one


class PartKey(TypedDict):
    key: str
    mistakes: list[Mistake]
    follows: NotRequired[list[Follow]]


class Part(OpenPart, PartKey):
    pass
