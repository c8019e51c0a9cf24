"""Puts a version's values into a formula that keeps some unknowns: a student's letters, or their earlier answers."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from exercises.authoring.numbers import as_key
from exercises.authoring.template.scope import Scope
from exercises.checker.read import LONGEST_ANSWER, Kind
from exercises.checker.read.latex import serialise
from exercises.checker.read.syntax import NOTHING, Node
from exercises.checker.read.trees import bracketed, mapped, names_in
from exercises.checker.read.vocabulary import OF_DATA
from exercises.checker.wording import code
from exercises.families.shared.writing import typed
from exercises.maths.numbers import Rounded

_NO_VALUES = ("items", "relation", "between", "word", "nothing")
_SETS_APART = ("items", "relation", "between", "bracket", "fraction")  # kinds in which a minus sign needs no bracket


class _Filling(NamedTuple):
    """How values are put into a formula of one of the checker's grammars."""

    read_as: Kind  # while it still has names in it
    may_round: bool = False  # its numbers are marked to so many places
    has_indicators: bool = True  # a comparison in brackets is 1 or 0


_FILLINGS = {
    Kind.NUMBER: _Filling(Kind.EXPRESSION, may_round=True),
    Kind.EXPRESSION: _Filling(Kind.EXPRESSION),
    Kind.EQUATION: _Filling(Kind.EQUATION),
    Kind.SET: _Filling(Kind.SET, may_round=True, has_indicators=False),
}


def with_values(formula: str, kind: Kind, scope: Scope, letters: Mapping[str, str] = {}) -> str:
    """A formula with its values put in, in the checker's notation. An expression or equation stays exact."""
    scope, tree = scope.read(formula, _FILLINGS[kind].read_as, letters)
    return serialise(_Filler(scope, kind, letters).filled(tree))


def rule_for(formula: str, kind: Kind, scope: Scope, letters: Mapping[str, str], parts: Mapping[str, str]) -> str:
    """A key's follow-through rule, or "" if it has none. `parts` gives the part that each name stands for."""
    scope, tree = scope.read(formula, _FILLINGS[kind].read_as, letters)
    if not (named := {name: parts[name] for name in names_in(tree) & set(parts) - set(letters)}):
        return ""
    try:
        filled = _Filler(scope, kind, letters, named).filled(tree)
    except ValueError:
        return ""
    if any(node.kind == "relation" and node is not filled for node in filled.walk()):
        return ""  # between plain numbers, the checker does not read a comparison as 1 or 0
    rule = serialise(filled)
    return rule if len(rule) + 40 * rule.count("<") <= LONGEST_ANSWER else ""


def number_node(value: Fraction) -> Node:
    size = as_key(Rounded(abs(value))) if isinstance(value, Rounded) else typed(abs(value))
    digits = tuple(Node("number", each) for each in size.split("/"))
    node = Node("fraction", "", digits) if len(digits) > 1 else digits[0]
    return Node("signed", "-", (node,)) if value < 0 else node


class _Filler:
    def __init__(self, scope: Scope, kind: Kind, letters: Collection[str], parts: Mapping[str, str] = {}) -> None:
        self.scope, self.filling, self.parts = scope, _FILLINGS[kind], parts
        self.known = {*scope.values, *(["n"] if scope.series else [])} - {*letters, *parts}

    def filled(self, node: Node, parent: str = "items") -> Node:
        names = names_in(node)
        if node.kind == "symbol" and node.text in self.parts:
            return Node("reference", self.parts[node.text])
        if names and names <= self.known and self._is_value(node):
            value = self.scope.value(node)
            if not isinstance(value, Rounded) or self.filling.may_round:
                number = number_node(value)
                return bracketed(number) if value < 0 and parent not in _SETS_APART else number
            if node.kind in ("symbol", "element"):
                raise ValueError(
                    f"{code(node.text)} has no exact value, and a formula is marked exactly. Write its formula here."
                )
        if _is_over_data(node) and self.scope.series and (_covers_all(node) or names & {"n", *self.scope.series}):
            return self.filled(self._written_out(node), parent)
        if node.kind == "call" and node.text in ("min", "max") and len(node.arguments) > 2:
            return self.filled(_in_pairs(node.text, node.arguments), parent)
        return mapped(node, lambda arg: self.filled(arg, node.kind))

    def _is_value(self, node: Node) -> bool:
        if node.kind in _NO_VALUES or "±" in node.text:
            return False
        is_indicator = node.kind == "bracket" and node.bare.kind == "relation" and self.filling.has_indicators
        return is_indicator or node.kind not in ("bracket", "signed") or all(map(self._is_value, node.args))

    def _written_out(self, node: Node) -> Node:
        """Writes out a sum or the like, reading by reading."""
        name = node.text.split()[0]
        if name == "sd":
            return _call("sqrt", node._replace(text=node.text.replace("sd", "var", 1)))
        indices = {each.text for each in node.walk() if each.kind == "index"}
        if name not in ("sum", "count", "mean", "prod", "min", "max") or len(indices) > 1 or not _covers_all(node):
            raise ValueError(
                f"This {code(name)} cannot be written out exactly. Use `sum`, `mean`, `prod`, `count`, `min` or `max` "
                "over all the readings, with one index."
            )
        terms = [bracketed(_at_reading(node.args[0], row)) for row in range(1, self.scope.size + 1)]
        if name in ("min", "max") or len(terms) == 1:
            return _in_pairs(name, terms)
        kind, sign = ("product", "*") if name == "prod" else ("sum", "+")
        whole = Node(kind, sign * (len(terms) - 1), tuple(terms))
        return Node("fraction", "", (whole, Node("number", str(len(terms))))) if name == "mean" else bracketed(whole)


def _is_over_data(node: Node) -> bool:
    if node.kind == "call":
        return node.text in OF_DATA and (node.text not in ("min", "max") or len(node.arguments) == 1)
    return node.kind in ("sum_sign", "statistic")


def _covers_all(node: Node) -> bool:
    if node.kind == "statistic" or (node.kind == "call" and len(node.arguments) > 1):
        return False
    _, lower, upper = (arg.bare for arg in node.args)
    from_one = (lower.kind, lower.text) == ("relation", "=") and [arg.text for arg in lower.args[1:]] == ["1"]
    starts = lower.kind in ("nothing", "index") or (from_one and lower.args[0].kind == "index")
    return starts and upper.kind in ("nothing", "size")


def _at_reading(node: Node, row: int) -> Node:
    place = Node("number", str(row))
    if node.kind == "series":
        return Node("element", node.text, (place,))
    if node.kind == "index":
        return place
    return node if _is_over_data(node) else mapped(node, lambda arg: _at_reading(arg, row))


def _call(name: str, operand: Node) -> Node:
    return Node("call", name, (bracketed(operand), NOTHING, NOTHING))


def _in_pairs(name: str, values: Sequence[Node]) -> Node:
    """Nests a least or a greatest in twos, since the checker takes that of three for a statistic."""
    return reduce(lambda first, second: _call(name, Node("items", ",", (first, second))), values)
