"""Puts a version's values into a formula that keeps some unknowns: a student's letters, or their earlier answers."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from exercises.authoring.template.arrays import Matrix, is_rounded, node_of
from exercises.authoring.template.scope import Scope, is_over_data
from exercises.checker.read import LONGEST_ANSWER, Kind, read_tree
from exercises.checker.read.grids import with_grids
from exercises.checker.read.latex import serialise
from exercises.checker.read.linear import OPERATIONS
from exercises.checker.read.syntax import NOTHING, Node
from exercises.checker.read.trees import bracketed, mapped, names_in
from exercises.checker.read.vocabulary import symbols_of
from exercises.checker.wording import code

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


def entries_with_values(formula: str, scope: Scope, letters: Mapping[str, str]) -> Sequence[Sequence[str]]:
    """The rows of a vector or a matrix of formulas. One that is written out stays in its author's form."""
    scope, tree = scope.read(formula, Kind.EXPRESSION, letters)
    filled = _Filler(scope, Kind.EXPRESSION, letters).filled(tree)
    if (grid := with_grids(filled).bare).kind != "grid":
        return scope.algebra(letters).entries(serialise(filled))
    entries, width = [*map(serialise, grid.args)], int(grid.text)
    return [entries[start : start + width] for start in range(0, len(entries), width)]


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


class _Filler:
    def __init__(self, scope: Scope, kind: Kind, letters: Mapping[str, str], parts: Mapping[str, str] = {}) -> None:
        self.scope, self.filling, self.letters, self.parts = scope, _FILLINGS[kind], letters, parts
        self.known = {*scope.values, *(["n"] if scope.series else [])} - {*letters, *parts}

    def filled(self, node: Node, parent: str = "items") -> Node:
        names = names_in(node)
        if node.kind in ("symbol", "series") and node.text in self.parts:
            return Node("reference", self.parts[node.text])
        if node.kind == "element" and node.text in self.parts:
            place = serialise(self.filled(node.args[0]).bare)
            if not place.replace(", ", "").isdecimal():
                raise ValueError("A rule names an entry by its number.")
            return Node("reference", f"{self.parts[node.text]}[{place}]")
        if names and names <= self.known and self._is_value(node):
            value = self.scope.value(node)
            if not is_rounded(value) or self.filling.may_round:
                number = node_of(value)
                return bracketed(number) if number.kind == "signed" and parent not in _SETS_APART else number
            if node.kind in ("symbol", "series", "element"):
                raise ValueError(
                    f"{code(node.text)} has no exact value, and a formula is marked exactly. Write its formula here."
                )
        if is_over_data(node) and self._has_arrays(node):
            return self._worked_out(node)
        if is_over_data(node) and self.scope.series and (_covers_all(node) or names & {"n", *self.scope.series}):
            return self.filled(self._written_out(node), parent)
        if node.kind == "call" and node.text in ("min", "max") and len(node.arguments) > 2:
            return self.filled(_in_pairs(node.text, node.arguments), parent)
        return mapped(node, lambda arg: self.filled(arg, node.kind))

    def _is_value(self, node: Node) -> bool:
        if node.kind in _NO_VALUES or "±" in node.text:
            return False
        is_indicator = node.kind == "bracket" and node.bare.kind == "relation" and self.filling.has_indicators
        return is_indicator or node.kind not in ("bracket", "signed") or all(map(self._is_value, node.args))

    def _has_arrays(self, node: Node) -> bool:
        matrices = (isinstance(self.scope.values.get(name), Matrix) for name in names_in(node))
        return any(matrices) or with_grids(node).has("grid")

    def _worked_out(self, node: Node) -> Node:
        """A sum or a mean over the entries of a vector in the letters, as in `mean((y - X [a, b])^2)`."""
        filled = serialise(mapped(node, lambda arg: self.filled(arg, node.kind)))
        [[text]] = self.scope.algebra(self.letters).entries(filled)
        return bracketed(read_tree(text, Kind.EXPRESSION, symbols_of(self.letters)))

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
        size = self.scope.size_of(_taken_by_reading(node.args[0]))
        if node.args[2].bare.kind == "size" and self.scope.n != size:
            raise ValueError(f"This runs to `n`, which is {self.scope.n}, over {size} readings.")
        terms = [bracketed(_at_reading(node.args[0], row)) for row in range(1, size + 1)]
        if name in ("min", "max") or len(terms) == 1:
            return _in_pairs(name, terms)
        kind, sign = ("product", "*") if name == "prod" else ("sum", "+")
        whole = Node(kind, sign * (len(terms) - 1), tuple(terms))
        return Node("fraction", "", (whole, Node("number", str(len(terms))))) if name == "mean" else bracketed(whole)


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
    return node if _takes_all(node) else mapped(node, lambda arg: _at_reading(arg, row))


def _taken_by_reading(node: Node) -> set[str]:
    if node.kind == "series" or (node.kind == "element" and node.has("index")):
        return {node.text}
    return set() if _takes_all(node) else {name for arg in node.args for name in _taken_by_reading(arg)}


def _takes_all(node: Node) -> bool:
    """Whether it takes its datasets whole, even inside a sum."""
    return is_over_data(node) or (node.kind == "call" and node.text in ("norm", *OPERATIONS))


def _call(name: str, operand: Node) -> Node:
    return Node("call", name, (bracketed(operand), NOTHING, NOTHING))


def _in_pairs(name: str, values: Sequence[Node]) -> Node:
    """Nests a least or a greatest in twos, since the checker takes that of three for a statistic."""
    return reduce(lambda first, second: _call(name, Node("items", ",", (first, second))), values)
