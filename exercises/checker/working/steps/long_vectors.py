"""Formulas in vectors, rewritten as sums over data, so that they can be tried at every length."""

from typing import NamedTuple

from sympy import Dummy, Expr, S
from sympy.core.symbol import Str

from exercises.checker.read.domains import Domain, Shaped
from exercises.checker.read.vocabulary import Symbols
from exercises.maths.arrays import Array, Entry, Product, Size, entry, size_named
from exercises.maths.nodes import SIZE, Over, distinct_nodes, multiply, power
from exercises.maths.rewriting import rewritten


class AsData(NamedTuple):
    values: list[Expr]
    symbols: Symbols
    size: str  # the letter that `n` now stands for


def as_data(values: list[Expr], symbols: Symbols) -> AsData | None:
    """`None` unless the formulas have only vectors of one size, in entries, sums, norms and dot products."""
    names = {node.name for node in distinct_nodes(*values) if node.is_Symbol and not node.is_Dummy}
    used = [(name, domain) for name, domain in symbols if name in names]
    shapes = {domain.shape for _, domain in used if domain.is_series}
    if len(shapes) != 1 or not any(isinstance(domain, Shaped) for _, domain in symbols):
        return None
    ((letter, columns),) = shapes

    def change(part: Expr) -> Expr | None:
        if isinstance(part, Entry) and isinstance(part.args[0], Product) and len(part.args[0].args) == 2:
            (row, column), index = part.args[0].args, Dummy(integer=True)
            first, second = entry(row, S.One, index), entry(column, index)
            term = power(first, S(2)) if first == second else multiply(first, second)
            return rewritten(Over(Str("sum"), term, index, S.One, SIZE), change) if row.shape[0] is S.One else None
        return SIZE if part is size_named(letter) else None

    if columns != "1" or letter.isdigit():
        return None
    values = [rewritten(value, change) for value in values]
    if any(isinstance(node, Array | Size) for node in distinct_nodes(*values)):
        return None
    return AsData(values, tuple((name, Domain.DATA if isinstance(one, Shaped) else one) for name, one in used), letter)
