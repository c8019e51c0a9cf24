"""The value of a formula on given numbers and data."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from gmpy2 import mpq

from exercises.answers.compare.arithmetic import Gap, rational_near
from exercises.answers.compare.compiler import Compiler
from exercises.answers.compare.program import Budget, Program, Undecided
from exercises.answers.read import Kind, read
from exercises.answers.read.vocabulary import symbols_of

Values = Mapping[str, int | Fraction | Sequence[int | Fraction]]


def evaluate(formula: str, values: Values) -> Fraction | None:
    """`None` where it is undefined, and a very close fraction where it is irrational. Series must be equally long.

    Raises `ValueError` if the formula cannot be read or is past a limit.
    """
    series = {name: value for name, value in values.items() if isinstance(value, Sequence)}
    symbols = symbols_of({name: "data" if name in series else "real" for name in values})
    program = Program(Budget())
    size = max(map(len, series.values()), default=0)
    slot = Compiler(program, dict(symbols), size).slot(read(formula, Kind.EXPRESSION, symbols).value)
    point = [series[name][place - 1] if place else values[name] for name, _, place in program.variables]
    value = program.run(tuple(map(mpq, point)))[slot]
    if type(value) is Gap and value is not Gap.UNKNOWN:
        return None
    near = None if type(value) is Gap else rational_near(value)
    if near is None:
        raise Undecided
    return Fraction(int(near.numerator), int(near.denominator))


def holds(relation: str, values: Values) -> bool:
    """Whether a relation such as `median(y) < mean(y)` is true. Where a side is undefined, it is not."""
    # The notation takes a relation in brackets for 0 or 1 only if something in it varies.
    return evaluate(f"[{relation} + omega]", {**values, "omega": 0}) == 1
