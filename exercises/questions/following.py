"""Follow-through: a later part is also right if it follows from the student's own earlier answers.

A rule is a formula in which `<slope>` stands for the answer to the part `slope`, `<outputs[2]>` for the second number
of a list, `<formula at w=1; k=w>` for a formula with symbols replaced, and `<formula at y=[1, 2]; k=[3]>` for its value
on data. With `at`, an equation is its left side less its right. A part that was not answered stands for its key.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from string import ascii_lowercase

from exercises.answers import preview
from exercises.answers.evaluation import evaluate, holds
from exercises.questions.kinds import KINDS, Kind
from exercises.questions.kinds.listed import entries_in
from exercises.questions.model import Follow, Part

PART_NAMED = re.compile(r"<([a-z][a-z0-9-]*)(?=[>\[]| at )")
_WHOLE = re.compile(r"<([a-z][a-z0-9-]*)(?:\[(\d+)\])?>")
_ON_DATA = re.compile(r"<([a-z][a-z0-9-]*) at (\w+=\[[^<>]+\])>")
_AT = re.compile(r"<([a-z][a-z0-9-]*) at (\w+=[^<>]+)>")


def answer_to_follow(part: Part, given: Sequence[str], attempts: int | None) -> str:
    """Of the answers to a part, the latest right one, or else the latest that took an attempt, as it was read.

    Any other would be free, so a student could pick one that makes the later parts trivial.
    """
    readings = (KINDS[part["kind"]](part, text).reading() for text in given)
    readable = [reading.read_as for reading in readings if not reading.message]
    counted = list(dict.fromkeys(readable))[:attempts]
    right = [text for text in counted if KINDS[part["kind"]](part, text).matches(part["key"])]
    return next((text for text in reversed(readable) if text in (right or counted)), "")


def followed_from(response: Kind, rule: Follow, parts: Mapping[str, Part], own_answer: Callable[[str], str]) -> str:
    """The student's parts from which the response follows by this rule, in words, or nothing if it does not."""
    named = set(PART_NAMED.findall(rule["answer"] + rule.get("when", "")))
    own = {id: answer for id in named if (answer := own_answer(id))}
    later = parts[response.part["id"]]
    if not own or any(_is_idle(response, later, parts[id], text) for id, text in own.items()):
        return ""
    keys = {id: _read_as(parts[id], parts[id]["key"]) for id in named}
    if keys | own == keys or not follows(response, rule, parts, keys | own):
        return ""
    letters = [f"({letter})" for letter, id in zip(ascii_lowercase, parts, strict=False) if id in own]
    return " and ".join(filter(None, [", ".join(letters[:-1]), letters[-1]]))


def follows(response: Kind, rule: Follow, parts: Mapping[str, Part], answers: Mapping[str, str]) -> bool:
    """`answers` are as they were read, in LaTeX."""
    # An earlier answer may leave the rule with no value, as a zero does below a fraction's line.
    with suppress(ValueError, IndexError):
        applies = "when" not in rule or holds(_filled(rule["when"], parts, answers), {})
        return applies and response.matches(_filled(rule["answer"], parts, answers))
    return False


def _read_as(part: Part, text: str) -> str:
    return KINDS[part["kind"]](part, text).reading().read_as


def _is_idle(response: Kind, later: Part, part: Part, earlier: str) -> bool:
    """A bare number for a formula, or one number typed into every box, shows no method and earns nothing."""
    if part["kind"] == "expression":
        return _is_number(earlier) and not _is_number(part["key"])
    if not (_is_number(earlier) and later["kind"] in ("number", "set")):
        return False
    with suppress(ValueError):
        return response.matches(earlier) and later["key"].lstrip("-") != part["key"].lstrip("-")
    return False


def _is_number(text: str) -> bool:
    return not preview({"kind": "number"}, text).message


def _filled(formula: str, parts: Mapping[str, Part], answers: Mapping[str, str]) -> str:
    def whole(found: re.Match[str]) -> str:
        answer = answers[found[1]]
        if found[2]:
            answer = entries_in(answer.replace(r",\ ", ";"))[int(found[2]) - 1]
        return "({})".format(answer.removeprefix(r"\left\{").removesuffix(r"\right\}"))

    def at(found: re.Match[str]) -> str:
        part = parts[found[1]]
        answer = answers[found[1]].replace(" = ", ") - (", 1) if part["kind"] == "equation" else answers[found[1]]
        values = {}
        for name, value in re.findall(r"(\w+)=([^;]+)", found[2]):
            values[preview({"kind": "expression", "symbols": part["symbols"]}, name).read_as] = f"({value})"
        symbols = rf"(?<![\\a-zA-Z])(?:{'|'.join(map(re.escape, values))})(?![a-zA-Z_])"
        return f"(({re.sub(symbols, lambda symbol: values[symbol[0]], answer)}))"

    def on_data(found: re.Match[str]) -> str:
        id, values = found[1], dict[str, Fraction | list[Fraction]]()
        for name, listed in re.findall(r"(\w+)=\[(.*?)\]", found[2]):
            numbers = [Fraction(entry) for entry in listed.split(",")]
            values[name] = numbers if "data" in parts[id]["symbols"][name] else numbers[0]
        value = evaluate(answers[id], values)
        if value is None:
            raise ValueError("The formula has no value on these data.")
        return f"({value.limit_denominator(10**20)})"

    return _AT.sub(at, _ON_DATA.sub(on_data, _WHOLE.sub(whole, formula)))
