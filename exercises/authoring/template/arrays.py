"""A template's vectors and matrices as trees, in which the checker can work with them written out."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exercises.authoring.numbers import as_key
from exercises.checker.read.syntax import Node, branch
from exercises.families.shared.writing import typed
from exercises.maths.numbers import Rounded


class Vector(list[Fraction]):
    """Numbers that were written out or worked out together. It is a dataset, but its size is not `n`."""


class Matrix(NamedTuple):
    rows: Sequence[Sequence[Fraction]]

    @property
    def domain(self) -> str:
        return f"matrix[{len(self.rows)},{len(self.rows[0])}]"


Named = Fraction | list[Fraction] | Matrix


def rows_in(value: Named) -> Sequence[Sequence[Fraction]]:
    return value.rows if isinstance(value, Matrix) else [[each] for each in numbers_in(value)]


def numbers_in(value: Named) -> list[Fraction]:
    if isinstance(value, Matrix):
        return [each for row in value.rows for each in row]
    return value if isinstance(value, list) else [value]


def is_rounded(value: Named) -> bool:
    return Rounded in map(type, numbers_in(value))


def node_of(value: Named) -> Node:
    """The value as a key shows it."""
    if not isinstance(value, Fraction):
        return branch("grid", str(len(rows_in(value)[0])), [*map(node_of, numbers_in(value))])
    size = as_key(Rounded(abs(value))) if isinstance(value, Rounded) else typed(abs(value))
    digits = tuple(Node("number", each) for each in size.split("/"))
    node = Node("fraction", "", digits) if len(digits) > 1 else digits[0]
    return Node("signed", "-", (node,)) if value < 0 else node
