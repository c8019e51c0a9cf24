"""Follow-through: a later part is also right if it follows from the student's own slip in an earlier one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from exercises.checker import preview
from exercises.checker.evaluation import holds
from exercises.questions.kinds import KINDS, Kind, reading_of
from exercises.questions.model import Follow, Part
from exercises.questions.rules import filled, parts_named, sides_of


class OwnWork:
    """One student's answers to the parts of one question. A part that was not answered stands for its key."""

    def __init__(self, parts: Mapping[str, Part], own_answer: Callable[[str], str]) -> None:
        self._parts, self._own_answer = parts, cache(own_answer)
        self._as_followed = cache(lambda id: _as_followed(parts[id], self._own_answer(id)))
        self._carries: dict[str, bool] = {}

    def sources(self, response: Kind, rule: Follow) -> list[str]:
        """The answered parts from which the response follows by this rule, or none if it does not."""
        own = {id: answer for id in parts_named(rule) if (answer := self._as_followed(id))}
        later = self._parts[response.part["id"]]
        if not own or any(_is_idle(response, later, self._parts[id], text) for id, text in own.items()):
            return []
        keys = self._keys(parts_named(rule))
        return list(own) if keys | own != keys and follows(response, rule, self._parts, keys | own) else []

    def carries(self, id: str) -> bool:
        """Whether an answer is right, a named mistake or a slip. Any other could be made up to suit the later parts."""
        if id not in self._carries:
            part = self._parts[id]
            response = KINDS[part["kind"]](part, self._own_answer(id))
            is_near = any(_is_near(response, answer) for answer in self._right_answers(part))
            self._carries[id] = is_near or response.mistake_made(part) is not None
        return self._carries[id]

    def _right_answers(self, part: Part) -> Iterator[str]:
        """The key, and what follows from the earlier answers that carry."""
        yield part["key"]
        for rule in part.get("follows", []):
            named = parts_named(rule)
            own = {id: answer for id in named if (answer := self._as_followed(id)) and self.carries(id)}
            if answer := _answer_by(rule, self._parts, self._keys(named) | own):
                yield answer

    def _keys(self, ids: Iterable[str]) -> dict[str, str]:
        return {id: reading_of(self._parts[id], self._parts[id]["key"]).read_as for id in ids}


def follows(response: Kind, rule: Follow, parts: Mapping[str, Part], answers: Mapping[str, str]) -> bool:
    with suppress(ValueError):
        return bool(answer := _answer_by(rule, parts, answers)) and response.matches(answer)
    return False


def _answer_by(rule: Follow, parts: Mapping[str, Part], answers: Mapping[str, str]) -> str:
    # An earlier answer may leave the rule with no value, as a zero does below a fraction's line.
    with suppress(ValueError, IndexError):
        if "when" not in rule or holds(filled(rule["when"], parts, answers), {}):
            return filled(rule["answer"], parts, answers)
    return ""


def _as_followed(part: Part, answer: str) -> str:
    """The answer as it was read. Nothing new follows from an unreadable one, or from a formula that is the key."""
    if not answer:
        return ""
    response = KINDS[part["kind"]](part, answer)
    reading = response.reading()
    is_key = part["kind"] in ("expression", "equation") and response.matches(part["key"])
    return "" if reading.message or is_key else reading.read_as


def _is_near(response: Kind, answer: str) -> bool:
    with suppress(ValueError, OverflowError):
        return response.matches(answer) or response.is_slip_for(answer)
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
