"""The value of a formula on given numbers and data."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from gmpy2 import mpq
from sympy import Expr

from exercises.checker.budget import Budget, Undecided
from exercises.checker.compare.compiler import Compiler
from exercises.checker.compare.program import Program
from exercises.checker.read import Formula, Kind, read, read_condition
from exercises.checker.read.vocabulary import Symbols, symbols_of
from exercises.maths.arithmetic import Ball, Gap, rational_near
from exercises.maths.numbers import Rounded, fraction

Values = Mapping[str, int | Fraction | Sequence[int | Fraction]]


def evaluate(formula: Formula, values: Values) -> Fraction | None:
    """The formula's value: `None` if undefined, and `Rounded` if irrational. Series must be equally long.

    Raises `ValueError` if the formula cannot be read or is past a limit.
    """
    return value_within(Budget(), read(formula, Kind.EXPRESSION, symbols_in(values)).value, values)


def holds(relation: Formula, values: Values) -> bool:
    """Whether a relation such as `median(y) < mean(y)` is true. Where a side is undefined, it is not."""
    return value_within(Budget(), read_condition(relation, symbols_in(values)), values) == 1


def symbols_in(values: Values) -> Symbols:
    return symbols_of({name: "data" if isinstance(value, Sequence) else "real" for name, value in values.items()})


def value_within(budget: Budget, expression: Expr, values: Values) -> Fraction | None:
    """Like `evaluate`, for a caller that bounds the work of many formulas together."""
    series = {name: value for name, value in values.items() if isinstance(value, Sequence)}
    program = Program(budget)
    size = max(map(len, series.values()), default=0)
    slot = Compiler(program, dict(symbols_in(values)), size).slot(expression)
    numbers = {name: value for name, value in values.items() if not isinstance(value, Sequence)}
    point = [series[name][place - 1] if place else numbers[name] for name, _, place in program.variables]
    return _value_at(point, program, slot)


def function_of(formula: Formula, symbol: str, budget: Budget) -> Callable[[Fraction], Fraction | None]:
    """Like `evaluate`, for a formula in one symbol that is wanted at many places."""
    program, symbols = Program(budget), symbols_in({symbol: 0})
    slot = Compiler(program, dict(symbols), 0).slot(read(formula, Kind.EXPRESSION, symbols).value)
    return lambda x: _value_at([x] * len(program.variables), program, slot)


def _value_at(point: Sequence[int | Fraction], program: Program, slot: int) -> Fraction | None:
    value = program.run(tuple(mpq(each.numerator, each.denominator) for each in point))[slot]
    if type(value) is Gap and value is not Gap.UNKNOWN:
        return None
    near = None if type(value) is Gap else rational_near(value)
    if near is None:
        raise Undecided
    return Rounded(fraction(near)) if type(value) is Ball else fraction(near)
