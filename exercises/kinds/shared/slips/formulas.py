"""Slips in an expression or an equation. They are found from values, so the form that it is written in is free."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement
from math import nan, prod
from random import Random

import numpy as np
from gmpy2 import mpq
from numpy.typing import NDArray
from sympy import Expr, Integer, S

from exercises.checker.budget import Budget
from exercises.checker.compare.comparison import FIRST_SIZE
from exercises.checker.compare.compiler import Compiler
from exercises.checker.compare.matrices import entries
from exercises.checker.compare.program import Program
from exercises.checker.compare.sizes import tall_sizes
from exercises.checker.read.domains import Domain, Shaped
from exercises.checker.read.vocabulary import Symbols
from exercises.kinds.shared.slips.numbers import are_slips, is_near, is_slip
from exercises.maths.arithmetic import Gap, Value, rational_near
from exercises.maths.arrays import Entry, Entrywise, Filled, Grid, Identity, Named, Scaled, scaled, shape_of
from exercises.maths.nodes import Element, Holds, Inert, Over

Column = NDArray[np.floating]  # a formula's value at each point

_POINTS, _MOST_LETTERS, _MOST_NEW_NUMBERS = 13, 3, 2
_MOST_EFFORT = 200_000
_WITH_VALUES = {  # which args of a node are values, where not all are
    **dict.fromkeys([Element, Named, Filled, Identity], slice(0)),
    **dict.fromkeys([Entry, Entrywise], slice(1)),
    **dict.fromkeys([Holds, Grid], slice(1, None)),
    Over: slice(1, 2),
}


def is_slip_in_formula(mine: Expr, right: Expr, symbols: Symbols, *, is_equation: bool) -> bool:
    """An equation is its left side less its right, and may have any constant factor."""
    if shape_of(mine) != shape_of(right):
        return False
    table = _Table(symbols)
    my_values, right_values = table.columns([mine, right])
    if len(set(my_values)) == 1:
        return len(set(right_values)) == 1 and is_slip(my_values[0], right_values[0])

    def is_multiple_of_any(formulas: Iterable[Expr]) -> bool:
        return any(_fit(my_values, [column]) is not None for column in table.columns(formulas))

    if is_multiple_of_any([right]):
        return True
    if (wanted := table.coefficients(right_values)) is not None:
        if _has_slips(table.coefficients(my_values), wanted, is_equation):
            return True
        is_long = sum(map(bool, wanted)) > 2  # one change could make a shorter one anything
        return is_long and is_multiple_of_any([*_miscopies(right, mine), *_with_a_piece_times(-1, right)])
    if not is_equation and all(map(is_near, my_values, right_values)):
        return True
    # Whatever factor a piece is given, even inside a square, the result is a blend of those with -1, 1 and 2.
    for pair in zip(*(table.columns(_with_a_piece_times(factor, right)) for factor in (-1, 2)), strict=True):
        changes = [column - right_values for column in pair]
        blend = _fit(my_values, [right_values, *changes]) if is_equation else _fit(my_values - right_values, changes)
        if blend is not None:
            return True
    return is_multiple_of_any(_miscopies(right, mine))


class _Table:
    """The values of formulas at the same few points. Formulas share the steps that they have in common."""

    def __init__(self, symbols: Symbols) -> None:
        self._domains, self._budget = dict(symbols), Budget(_MOST_EFFORT)
        self._sizes = tall_sizes(symbols)
        chance = Random(0)
        self._points = [
            {
                (name, position): _typical(domain, chance.random())
                for name, domain in symbols
                for position in (range(1, self._entries(domain) + 1) if domain.is_series else [0])
            }
            for _ in range(_POINTS)
        ]

    def _entries(self, domain: Domain | Shaped) -> int:
        return prod(self._sizes.get(size) or int(size) for size in domain.shape)

    def columns(self, formulas: Iterable[Expr]) -> list[Column]:
        program, kept = Program(self._budget), list(formulas)  # the compiler knows a node by its address
        compiler = Compiler(program, self._domains, self._sizes.get("n", FIRST_SIZE), self._sizes)
        slots = [entries(compiler.rows(formula)) for formula in kept]
        points = (tuple(point[each.name, each.position] for each in program.variables) for point in self._points)
        rows = [program.run(point, refine=False) for point in points]
        return [np.array([_as_float(row[slot]) for slot in each for row in rows]) for each in slots]

    def coefficients(self, values: Column) -> list[float] | None:
        """If the values are those of a polynomial in the letters, of degree 2 at most."""
        letters = [name for name, domain in self._domains.items() if not domain.is_series]
        if len(letters) > _MOST_LETTERS or len(values) > _POINTS:
            return None
        factors = [np.ones(_POINTS), *(np.array([float(point[name, 0]) for point in self._points]) for name in letters)]
        found = _fit(values, [one * other for one, other in combinations_with_replacement(factors, 2)])
        return None if found is None else np.where(abs(found) > 1e-9 * abs(found).max(), found, 0).tolist()


def _typical(domain: Domain | Shaped, share: float) -> mpq:
    if isinstance(domain, Domain) and domain.choices:
        return mpq(domain.choices[share > 0.5])
    if domain is Domain.INTEGER:
        return mpq(1 + int(9 * share))
    return mpq(round(250 + 500 * share), 1009) if domain is Domain.UNIT else mpq(round(50 + 400 * share), 101)


def _as_float(value: Value) -> float:
    near = None if type(value) is Gap else rational_near(value)
    return nan if near is None or abs(near) > 10**100 else float(near)


def _fit(values: Column, columns: Sequence[Column]) -> Column | None:
    """The weights with which the columns add up to the values, if there are any."""
    matrix = np.column_stack(columns)
    if np.isnan(matrix).any() or np.isnan(values).any():
        return None
    weights: Column = np.linalg.lstsq(matrix, values, rcond=1e-11)[0]
    return weights if abs(matrix @ weights - values).max() <= 1e-9 * abs(values).max() else None


def _has_slips(mine: list[float] | None, right: list[float], is_equation: bool) -> bool:
    if mine is None:
        return False
    scales = [wanted / given for given, wanted in zip(mine, right, strict=True) if given and wanted]
    return any(are_slips([scale * each for each in mine], right) for scale in (scales if is_equation else [1]))


def _with_a_piece_times(factor: int, formula: Expr) -> Iterator[Expr]:
    return (_replaced(formula, path, scaled(Integer(factor), piece)) for path, piece, _ in _pieces(formula))


def _miscopies(right: Expr, mine: Expr) -> Iterator[Expr]:
    """The right formula with a factor left out, or with one of its numbers replaced by one that only mine has."""
    new_numbers = sorted(_numbers_in(mine) - _numbers_in(right))
    for path, piece, is_factor in _pieces(right):
        if is_factor:
            yield _replaced(right, path, S.One)
        if piece.is_Rational and len(new_numbers) <= _MOST_NEW_NUMBERS:
            yield from (_replaced(right, path, number if piece > 0 else -number) for number in new_numbers)


def _numbers_in(formula: Expr) -> Counter[Expr]:
    return Counter(abs(piece) for _, piece, _ in _pieces(formula) if piece.is_Rational)


def _pieces(node: Expr, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], Expr, bool]]:
    """Each part of a formula that has a value: the way to it, itself, and whether it is a factor or an exponent."""
    for place in range(len(node.args))[_WITH_VALUES.get(type(node), slice(None))]:
        is_factor = node.is_Mul or (node.is_Pow and place == 1) or (type(node) is Scaled and place == 0)
        yield (*path, place), node.args[place], is_factor
        yield from _pieces(node.args[place], (*path, place))


def _replaced(node: Expr, path: tuple[int, ...], new: Expr) -> Expr:
    if not path:
        return new
    args = [_replaced(arg, path[1:], new) if place == path[0] else arg for place, arg in enumerate(node.args)]
    return node.func(*args) if isinstance(node, Inert) else node.func(*args, evaluate=False)
