"""Puts the trees of earlier answers into a follow-through rule.

A rule is a formula in which `<slope>` stands for the answer to the part `slope`, `<outputs[2]>` for the second number
of a list, `<formula at w=1; k=w>` for a formula with symbols replaced, and `<formula at y=[1, 2]; k=[3]>` for its value
when every symbol is given, which is the quicker. With `at`, an equation is its left side less its right.
"""

import re
from collections.abc import Mapping
from fractions import Fraction

from exercises.checker.evaluation import Values, evaluate
from exercises.checker.read import Formula, Kind, read_tree
from exercises.checker.read.syntax import Node, branch
from exercises.checker.read.trees import bracketed, members, names_in, substituted
from exercises.checker.read.vocabulary import symbols_of
from exercises.questions.model import Follow, Part

PART_NAMED = re.compile(r"<([a-z][a-z0-9-]*)(?=[>\[]| at )")
_REFERENCE = re.compile(rf"{PART_NAMED.pattern}(?:\[(\d+)\]| at (\w+=[^<>]+))?>")  # one with no other inside it


def parts_named(rule: Follow) -> set[str]:
    return set(PART_NAMED.findall(rule["answer"] + rule.get("when", "")))


def filled(
    rule: str, kind: Kind, letters: Mapping[str, str], parts: Mapping[str, Part], answers: Mapping[str, Node | None]
) -> Formula:
    """The checker reads the rule with a name for each reference, and the answers then take the names' places."""
    trees: dict[str, Node] = {}

    def tree_of(text: str, kind: Kind = Kind.EXPRESSION) -> Node:
        return substituted(read_tree(text, kind, symbols_of({**letters, **dict.fromkeys(trees, "real")})), trees)

    def referred_to(id: str, place: str | None, at: str | None) -> Node:
        if not (answer := answers[id]):
            raise ValueError("Nothing follows from that part.")
        if not at:
            return members(answer)[int(place) - 1] if place else answer
        formula = branch("sum", "-", [*map(bracketed, answer.args)]) if answer.kind == "relation" else answer
        symbols, given = parts[id]["symbols"], {name: tree_of(text) for name, text in re.findall(r"(\w+)=([^;]+)", at)}
        if not at.partition("=")[2].startswith("["):
            named = {name: names_in(read_tree(name, Kind.EXPRESSION, symbols_of(symbols))) for name in given}
            return substituted(formula, {each: bracketed(given[name]) for name in given for each in named[name]})
        lists = {name: [_value(entry, {}) for entry in members(tree.args[0])] for name, tree in given.items()}
        values: Values = {name: entries if "data" in symbols[name] else entries[0] for name, entries in lists.items()}
        return Node("number", str(_value(formula, values).limit_denominator(10**20)))

    while found := _REFERENCE.search(rule):
        name = f"earlieranswer{len(trees)}"
        trees[name] = referred_to(*found.groups())
        rule = rule.replace(found[0], f"({name})")
    return tree_of(rule, kind) if trees else rule


def _value(formula: Node, values: Values) -> Fraction:
    value = evaluate(formula, values)
    if value is None:
        raise ValueError("The formula has no value there.")
    return value
