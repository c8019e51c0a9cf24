"""Follow-through: a later part is also right if it follows from the student's own slip in an earlier one."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from exercises.checker import read
from exercises.checker.evaluation import holds
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node
from exercises.checker.read.trees import outline
from exercises.kinds import Kind, kind_of
from exercises.kinds.part import Follow
from exercises.questions.model import Part
from exercises.questions.rules import filled, parts_named


class OwnWork:
    """One student's answers to the parts of one question. A part that was not answered stands for its key."""

    def __init__(self, parts: Mapping[str, Part], own_answer: Callable[[str], str]) -> None:
        self._parts, self._text = parts, cache(own_answer)
        self._key = cache(lambda id: kind_of(parts[id]).value(parts[id]["key"]))
        self._own, self.carries = cache(self._own_value), cache(self._carries)

    def sources(self, kind: Kind, text: str, rule: Follow) -> list[str]:
        """The answered parts from which the text follows by this rule, or none if it does not."""
        own = {id: answer for id in sorted(parts_named(rule)) if (answer := self._own(id))}
        if all(_are_alike(answer, self._key(id)) for id, answer in own.items()):
            return []
        if any(self._shows_no_method(kind, text, id, answer) for id, answer in own.items()):
            return []
        answers = {id: own.get(id) or self._key(id) for id in parts_named(rule)}
        return list(own) if follows(kind, text, rule, self._parts, answers) else []

    def _own_value(self, id: str) -> Node | None:
        """What later parts may follow from. Nothing new follows from a formula that is the key."""
        kind, text = kind_of(self._parts[id]), self._text(id)
        value = kind.value(text) if text else None
        return None if value and kind.is_formula and kind.matches(text, kind.part["key"]) else value

    def _carries(self, id: str) -> bool:
        """Whether an answer is right, a named mistake or a slip. Any other could be made up to suit the later parts."""
        kind, text = kind_of(self._parts[id]), self._text(id)
        is_near = any(_is_near(kind, text, answer) for answer in self._right_answers(id))
        return is_near or kind.mistake_made(text) is not None

    def _right_answers(self, id: str) -> Iterator[Formula]:
        """The key, and what follows from the earlier answers that carry."""
        yield self._parts[id]["key"]
        for rule in self._parts[id].get("follows", []):
            answers = {
                each: self._own(each) if self._own(each) and self.carries(each) else self._key(each)
                for each in sorted(parts_named(rule))
            }
            if answer := _answer_by(rule, kind_of(self._parts[id]), self._parts, answers):
                yield answer

    def _shows_no_method(self, kind: Kind, text: str, id: str, earlier: Node) -> bool:
        """A bare number for a formula, or an answer copied into the next box, earns nothing."""
        if kind_of(self._parts[id]).is_formula:
            if earlier.kind == "relation":
                return any(_are_alike(side, kind.value(text)) for side in earlier.args)
            return _is_number(earlier) and not _is_number(self._parts[id]["key"])
        sizes = {self._parts[each]["key"].lstrip("-") for each in (id, kind.part["id"])}
        with suppress(ValueError):
            return len(sizes) > 1 and _is_number(earlier) and kind.repeats(text, earlier)
        return False


def follows(kind: Kind, text: str, rule: Follow, parts: Mapping[str, Part], answers: Mapping[str, Node | None]) -> bool:
    """Whether the rule leads from those earlier answers to the text."""
    with suppress(ValueError):
        return bool(answer := _answer_by(rule, kind, parts, answers)) and kind.matches(text, answer)
    return False


def _answer_by(rule: Follow, later: Kind, parts: Mapping[str, Part], answers: Mapping[str, Node | None]) -> Formula:
    # An earlier answer may leave the rule with no value, as a zero does below a fraction's line.
    with suppress(ValueError, IndexError):
        if "when" not in rule or holds(filled(rule["when"], read.Kind.EQUATION, {}, parts, answers), {}):
            return filled(rule["answer"], later.key_syntax, later.part.get("symbols", {}), parts, answers)
    return ""


def _is_near(kind: Kind, text: str, answer: Formula) -> bool:
    with suppress(ValueError, OverflowError):
        return kind.matches(text, answer) or kind.is_slip_for(text, answer)
    return False


def _are_alike(one: Node, other: Node | None) -> bool:
    return other is not None and outline(one) == outline(other)


def _is_number(formula: Formula) -> bool:
    with suppress(ValueError):
        return bool(read.read(formula, read.Kind.NUMBER, ()))
    return False
