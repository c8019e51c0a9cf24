"""Numbers match to the required decimal places, or exactly."""

from functools import lru_cache
from typing import Literal

from gmpy2 import mpq
from sympy import Abs, Expr, Rational, S

from exercises.checker.budget import Budget, Undecided, charge, charge_once, uncharged
from exercises.checker.compare.compiler import Compiler
from exercises.checker.compare.program import Program
from exercises.checker.wording import InvalidAnswer
from exercises.maths.arithmetic import Ball, Gap, Number, Value, rational_near, sign_of
from exercises.maths.nodes import subtract

USUAL_PLACES, MOST_PLACES = 2, 1000
MOST_EFFORT_A_NUMBER = 30_000
Places = int | Literal["exact"] | None

INFINITE = {S.NegativeInfinity: -1, S.Infinity: 1}
_NO_VALUE = {
    Gap.OUTSIDE: "This has no value: it takes a root or a logarithm of a negative number.",
    **dict.fromkeys([Gap.POLE, Gap.ABSENT], "This has no value: it divides by zero, or takes the logarithm of zero."),
}


def value_of(number: Expr) -> Number:
    if number.is_Rational:
        return mpq(number.p, number.q)
    try:
        value, effort = _value_and_effort(number)
    except Undecided:
        charge(MOST_EFFORT_A_NUMBER)
        raise
    charge_once(number, effort)
    if value is Gap.UNKNOWN:
        raise Undecided("its numbers are too large or too close to compare")
    if type(value) is Gap:
        raise InvalidAnswer(_NO_VALUE[value])
    return value


@lru_cache(maxsize=1024)
def _value_and_effort(number: Expr) -> tuple[Value, int]:
    program = Program(Budget(MOST_EFFORT_A_NUMBER))
    with uncharged():
        slot = Compiler(program, {}, 0).slot(number)
        return program.run(())[slot], program.budget.spent


def order_of(left: Expr, right: Expr) -> int:
    """The sign of `left - right`. Either may be infinite."""
    heights = [INFINITE.get(side, 0) for side in (left, right)]
    if any(heights):
        return (heights[0] > heights[1]) - (heights[0] < heights[1])
    return sign_of(value_of(subtract(left, right)))


def required_places(key: Expr, places: Places) -> int | None:
    """The decimal places to ask for, or `None` for the exact value. The default keeps two significant digits."""
    if places is not None:
        return None if places == "exact" else places
    size = rational_near(value_of(key))
    for needed in range(USUAL_PLACES, MOST_PLACES):
        if size is not None and (not size or abs(size) * 10**needed >= 10):
            return needed
    raise Undecided("the key is too large or too small")


def is_close(response: Expr, key: Expr, places: Places) -> bool:
    if response in INFINITE or key in INFINITE:
        return response is key
    needed = required_places(key, places)
    if needed is None:
        return order_of(response, key) == 0
    values = value_of(response), value_of(key)
    if Ball not in map(type, values):  # most answers, each of which meets a key and several mistakes
        return bool(abs(values[0] - values[1]) * 2 * 10**needed <= 1)
    return order_of(Abs(subtract(response, key), evaluate=False), Rational(1, 2 * 10**needed)) <= 0
