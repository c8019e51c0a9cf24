"""From the text of a loss to one function of the prediction for each reading."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import sympy
from sympy import Expr

from exercises.checker import read_expression
from exercises.maths.functions import PIECEWISE, POSITIVE_ONLY
from exercises.maths.numbers import Number, write_number
from exercises.solver.losses import NAMES
from exercises.solver.problem import Problem

H, X, Y = sympy.symbols("h x y", real=True)
KINKS = (*PIECEWISE, sympy.Max, sympy.Min)
_INDEXED = {sympy.Symbol(f"{datum}_i", real=True): datum for datum in (X, Y)}  # one reading, as textbooks write it


class Term(NamedTuple):
    """One reading's share of the risk, as a function of its prediction `H`."""

    x: Fraction
    y: Fraction
    share: Expr


@cache
def read_loss(text: str) -> Expr:
    """The formula in `H`, `X` and `Y`, with any comparison written by means of `sign`."""
    try:
        loss = read_expression(text, {symbol.name: "real" for symbol in (H, X, Y, *_INDEXED)})
    except ValueError as error:
        raise ValueError(f"The loss is none of {', '.join(NAMES)}, nor a formula in y, h and x. {error}") from None
    return loss.xreplace(_INDEXED).replace(sympy.Piecewise, _cases)


def _cases(*cases: tuple[Expr, Expr]) -> Expr:
    (value, condition), *others = cases
    holds = _indicator(condition)
    return holds * value + ((1 - holds) * _cases(*others) if others else 0)


def _indicator(condition: Expr) -> Expr:
    if condition is sympy.true or isinstance(condition, sympy.And):
        return sympy.Mul(*map(_indicator, condition.args))
    sign = sympy.sign(condition.lhs - condition.rhs)
    below, level, above = (sign**2 - sign) / 2, 1 - sign**2, (sign**2 + sign) / 2
    return {"<": below, "<=": 1 - above, "==": level, "!=": 1 - level, ">=": 1 - below, ">": above}[condition.rel_op]


def substitute(expression: Expr, values: Mapping[Expr, Expr]) -> Expr | None:
    """Like `subs`, but None if any part is undefined over the reals, even a part that the whole would hide."""
    if not expression.args or isinstance(expression, sympy.CRootOf):
        result = values.get(expression, expression)
    else:
        parts = [substitute(part, values) for part in expression.args]
        if any(part is None for part in parts):
            return None
        result = expression.func(*parts)
        if result.is_Pow and result.base.is_negative and not result.exp.is_number:
            return None
    undefined = result.is_number and (result is sympy.nan or result.is_real is False)
    return None if undefined else result


def positive_parts(expression: Expr) -> list[Expr]:
    """What stands under its logarithms and roots, and so has to be positive."""
    nodes = expression.atoms(*POSITIVE_ONLY, sympy.Pow)
    return [node.args[0] for node in nodes if not (node.is_Pow and node.exp.is_integer)]


def terms_of(problem: Problem) -> list[Term]:
    counted = [row for row, weight in enumerate(problem.weights) if weight]
    losses = _losses(problem, dict.fromkeys(counted, H))
    return [
        Term(problem.feature[row], problem.y[row], loss * (problem.weights[row] / len(problem.y)))
        for row, loss in zip(counted, losses, strict=True)
    ]


def losses_at(problem: Problem, parameters: Sequence[Number], rows: Iterable[int]) -> list[Expr]:
    predictions = problem.predictions(*parameters)
    return _losses(problem, {row: sympy.Rational(predictions[row]) for row in rows})


def _losses(problem: Problem, predictions: Mapping[int, Expr]) -> list[Expr]:
    loss = read_loss(problem.loss)
    if problem.x is None and loss.has(X):
        raise ValueError("The loss uses x, but no x was given.")
    losses = []
    for row, prediction in predictions.items():
        given = {Y: problem.y[row]} | ({X: problem.x[row]} if problem.x and loss.has(X) else {})
        value = substitute(loss, {symbol: sympy.Rational(value) for symbol, value in given.items()} | {H: prediction})
        if value is None:
            where = [f"{symbol} = {write_number(value)}" for symbol, value in given.items()]
            where += [f"h = {prediction}"] if prediction.is_number else []
            raise ValueError(f"The loss is undefined at reading {row + 1}, where {' and '.join(where)}.")
        losses.append(value)
    return losses
