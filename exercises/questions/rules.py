"""Puts earlier answers into a follow-through rule.

A rule is a formula in which `<slope>` stands for the answer to the part `slope`, `<outputs[2]>` for the second number
of a list, `<formula at w=1; k=w>` for a formula with symbols replaced, and `<formula at y=[1, 2]; k=[3]>` for its value
when every symbol is given, which is the quicker. With `at`, an equation is its left side less its right.
"""

import re
from collections.abc import Mapping
from fractions import Fraction

from exercises.checker import preview
from exercises.checker.evaluation import Values, evaluate
from exercises.questions.kinds.listed import entries_in
from exercises.questions.model import Follow, Part

PART_NAMED = re.compile(r"<([a-z][a-z0-9-]*)(?=[>\[]| at )")
_WHOLE = re.compile(r"<([a-z][a-z0-9-]*)(?:\[(\d+)\])?>")
_ON_DATA = re.compile(r"<([a-z][a-z0-9-]*) at (\w+=\[[^<>]+\])>")
_AT = re.compile(r"<([a-z][a-z0-9-]*) at (\w+=[^<>]+)>")


def parts_named(rule: Follow) -> set[str]:
    return set(PART_NAMED.findall(rule["answer"] + rule.get("when", "")))


def sides_of(equation: str) -> list[str]:
    """Parted at the `=` that is in no group, as those of a sum's limit and of a count are."""
    for sign in re.finditer(" = ", equation):
        left = equation[: sign.start()]
        if left.count("{") == left.count("}") and left.count(r"\left") == left.count(r"\right"):
            return [left, equation[sign.end() :]]
    return [equation]


def filled(formula: str, parts: Mapping[str, Part], answers: Mapping[str, str]) -> str:
    """`answers` are as they were read, in LaTeX."""

    def whole(found: re.Match[str]) -> str:
        answer = answers[found[1]]
        if found[2]:
            answer = entries_in(answer.replace(r",\ ", ";"))[int(found[2]) - 1]
        return "({})".format(answer.removeprefix(r"\left\{").removesuffix(r"\right\}"))

    def as_formula(id: str) -> str:
        sides = sides_of(answers[id]) if parts[id]["kind"] == "equation" else [answers[id]]
        return f"({' - '.join(f'({side})' for side in sides)})"

    def at(found: re.Match[str]) -> str:
        part = parts[found[1]]
        values = {}
        for name, value in re.findall(r"(\w+)=([^;]+)", found[2]):
            values[preview({"kind": "expression", "symbols": part["symbols"]}, name).read_as] = f"({value})"
        symbols = rf"(?<![\\a-zA-Z])(?:{'|'.join(map(re.escape, values))})(?![a-zA-Z_])"
        return re.sub(symbols, lambda symbol: values[symbol[0]], as_formula(found[1]))

    def on_data(found: re.Match[str]) -> str:
        id, values = found[1], dict[str, Fraction | list[Fraction]]()
        for name, listed in re.findall(r"(\w+)=\[(.*?)\]", found[2]):
            numbers = [_value(entry, {}) for entry in listed.split(",")]
            values[name] = numbers if "data" in parts[id]["symbols"][name] else numbers[0]
        return f"({_value(as_formula(id), values).limit_denominator(10**20)})"

    return _AT.sub(at, _ON_DATA.sub(on_data, _WHOLE.sub(whole, formula)))


def _value(formula: str, values: Values) -> Fraction:
    value = evaluate(formula, values)
    if value is None:
        raise ValueError("The formula has no value there.")
    return value
