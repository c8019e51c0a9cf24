"""Puts the trees of earlier answers into a follow-through rule.

A rule is a formula in which `<slope>` stands for the answer to the part `slope`, `<outputs[2]>` for the second number
of a list or a vector, `<gram[1, 2]>` for an entry of a matrix,
`<formula at w=1; k=w>` for a formula with symbols replaced, and `<formula at y=[1, 2]; k=[3]>` for its value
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
from exercises.kinds.part import Follow
from exercises.questions.model import Part

_PART_NAMED = re.compile(r"<([a-z][a-z0-9-]*)(?=[>\[]| at )")
REFERENCE = re.compile(
    rf"{_PART_NAMED.pattern}(?:\[(\d+(?:, ?\d+)?)\]| at (\w+=[^<>]+))?>"
)  # one with no other inside it


def parts_named(rule: Follow) -> set[str]:
    return set(_PART_NAMED.findall(rule["answer"] + rule.get("when", "")))


def settings_in(at: str) -> dict[str, str]:
    """The formula that a reference gives each symbol, from a text such as `w=1; k=w`."""
    return dict(re.findall(r"(\w+)=([^;]+)", at))


def filled(
    rule: str, kind: Kind, letters: Mapping[str, str], parts: Mapping[str, Part], answers: Mapping[str, Node | None]
) -> Formula:
    """The rule with the answers in it. It is parsed with a name for each reference, which a tree then replaces."""
    trees: dict[str, Node] = {}

    def tree_of(text: str, kind: Kind = Kind.EXPRESSION) -> Node:
        return substituted(read_tree(text, kind, symbols_of({**letters, **dict.fromkeys(trees, "real")})), trees)

    while found := REFERENCE.search(rule):
        id, place, at = found.groups()
        if not (tree := answers[id]):
            raise ValueError("Nothing follows from that part.")
        if place:
            tree = _entry(tree, *map(int, place.split(",")))
        elif at:
            given = {name: tree_of(text) for name, text in settings_in(at).items()}
            formula = branch("sum", "-", [*map(bracketed, tree.args)]) if tree.kind == "relation" else tree
            tree = (_on_data if "=[" in at else _at)(formula, parts[id]["symbols"], given)
        trees[name := f"earlieranswer{len(trees)}"] = tree
        rule = rule.replace(found[0], f"({name})")
    return tree_of(rule, kind) if trees else rule


def _entry(tree: Node, place: int, column: int | None = None) -> Node:
    """With a column, the place is a row. A student's matrix may have too few of either."""
    if column is None:
        return members(tree)[place - 1]
    if tree.kind != "grid" or column > (columns := int(tree.text)):
        raise ValueError("It has no such entry.")
    return tree.args[(place - 1) * columns + column - 1]


def _at(formula: Node, symbols: Mapping[str, str], given: Mapping[str, Node]) -> Node:
    names = {spelling: names_in(read_tree(spelling, Kind.EXPRESSION, symbols_of(symbols))) for spelling in given}
    return substituted(formula, {name: bracketed(tree) for each, tree in given.items() for name in names[each]})


def _on_data(formula: Node, symbols: Mapping[str, str], given: Mapping[str, Node]) -> Node:
    lists = {name: [_value(entry, {}) for entry in members(tree.args[0])] for name, tree in given.items()}
    values: Values = {
        name: entries if "data" in symbols[name] or "vector" in symbols[name] else entries[0]
        for name, entries in lists.items()
    }
    return Node("number", str(_value(formula, values).limit_denominator(10**20)))


def _value(formula: Node, values: Values) -> Fraction:
    value = evaluate(formula, values)
    if value is None:
        raise ValueError("The formula has no value there.")
    return value
