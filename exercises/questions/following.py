"""Follow-through: a later part is also right if it follows from the student's own earlier answers."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from string import ascii_lowercase

from exercises.answers import preview
from exercises.answers.evaluation import holds
from exercises.questions.kinds import KINDS, Kind, reading_of
from exercises.questions.model import Follow, Part
from exercises.questions.rules import filled, parts_named, sides_of


def as_followed(part: Part, answer: str) -> str:
    """The answer as it was read. Nothing new follows from an unreadable one, or from a formula that is the key."""
    if not answer:
        return ""
    response = KINDS[part["kind"]](part, answer)
    reading = response.reading()
    is_key = part["kind"] in ("expression", "equation") and response.matches(part["key"])
    return "" if reading.message or is_key else reading.read_as


def followed_from(response: Kind, rule: Follow, parts: Mapping[str, Part], own_answer: Callable[[str], str]) -> str:
    """The student's parts from which the response follows by this rule, in words, or nothing if it does not.

    A part that was not answered stands for its key.
    """
    named = parts_named(rule)
    own = {id: answer for id in named if (answer := own_answer(id))}
    later = parts[response.part["id"]]
    if not own or any(_is_idle(response, later, parts[id], text) for id, text in own.items()):
        return ""
    keys = {id: reading_of(parts[id], parts[id]["key"]).read_as for id in named}
    if keys | own == keys or not follows(response, rule, parts, keys | own):
        return ""
    letters = [f"({letter})" for letter, id in zip(ascii_lowercase, parts, strict=False) if id in own]
    return " and ".join(filter(None, [", ".join(letters[:-1]), letters[-1]]))


def follows(response: Kind, rule: Follow, parts: Mapping[str, Part], answers: Mapping[str, str]) -> bool:
    # An earlier answer may leave the rule with no value, as a zero does below a fraction's line.
    with suppress(ValueError, IndexError):
        applies = "when" not in rule or holds(filled(rule["when"], parts, answers), {})
        return applies and response.matches(filled(rule["answer"], parts, answers))
    return False


def _is_idle(response: Kind, later: Part, part: Part, earlier: str) -> bool:
    """A bare number for a formula, or an answer copied into the next box, shows no method and earns nothing."""
    if part["kind"] == "equation":
        return response.reading().read_as in sides_of(earlier)
    if part["kind"] == "expression":
        return _is_number(earlier) and not _is_number(part["key"])
    if not (_is_number(earlier) and later["kind"] in ("number", "set")):
        return False
    with suppress(ValueError):
        return response.matches(earlier) and later["key"].lstrip("-") != part["key"].lstrip("-")
    return False


def _is_number(text: str) -> bool:
    return not preview({"kind": "number"}, text).message
