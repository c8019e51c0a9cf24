"""The functions of one value that a formula may use. A row holds all that the checker and the solver know of one."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

import sympy
from sympy import Expr, Rational, S

from exercises.maths import intervals
from exercises.maths.arithmetic import Arithmetic, Number, Value
from exercises.maths.intervals import Bounds
from exercises.maths.nodes import Greatest, add, invert, negate, power


class Kink(Enum):
    """How a function fails to be analytic where its argument is 0. Write any other kink as a `Composite`."""

    CORNER = auto()  # it is x on one side and -x on the other
    JUMP = auto()  # it is constant on each side
    EDGE = auto()  # it has values only above 0


@dataclass(frozen=True, eq=False)
class Composite:
    """A name for a formula in other functions, which is written out as it is read."""

    spellings: str  # the first is its name
    formula: Callable[[Expr], Expr]  # must use its argument once, and leave it unevaluated


@dataclass(frozen=True, eq=False)
class Primitive:
    """A function with a SymPy node of its own."""

    spellings: str
    node: type[Expr]
    value: Callable[[Arithmetic, Number], Value]  # at a point, for the checker
    bounds: Callable[[Bounds], Bounds] | None  # over an interval, for the solver, which bounds no jump and no wave
    _: KW_ONLY
    zeros: tuple[int, ...] | None  # `None` if they have to be searched for
    kink: Kink | None = None
    sign: int = 0  # of all its values but the zeros, if they have the same
    is_exponential: bool = False  # an argument of size x makes, or hides, about x digits
    inverse: Callable[[Arithmetic, Number], Value] | None = None  # by which equations are solved and not searched
    divisor: str = ""  # the name of a function whose zeros are its poles
    jumps_at_poles: bool = False  # of its argument

    def formula(self, argument: Expr) -> Expr:
        return self.node(argument, evaluate=False)


TABLE: tuple[Primitive | Composite, ...] = (
    Primitive("abs", sympy.Abs, Arithmetic.absolute, abs, zeros=(0,), kink=Kink.CORNER, sign=1),
    Primitive("sign sgn signum", sympy.sign, Arithmetic.sign, None, zeros=(0,), kink=Kink.JUMP),
    Primitive("log", sympy.log, Arithmetic.log, intervals.log, zeros=(1,), kink=Kink.EDGE, inverse=Arithmetic.exp),
    Primitive(
        "exp", sympy.exp, Arithmetic.exp, intervals.exp, zeros=(), sign=1, is_exponential=True, inverse=Arithmetic.log
    ),
    Primitive("sinh", sympy.sinh, Arithmetic.sinh, intervals.sinh, zeros=(0,), is_exponential=True),
    Primitive("cosh", sympy.cosh, Arithmetic.cosh, intervals.cosh, zeros=(), sign=1, is_exponential=True),
    Primitive("tanh", sympy.tanh, Arithmetic.tanh, intervals.tanh, zeros=(0,), is_exponential=True),
    Primitive("sin", sympy.sin, Arithmetic.sin, None, zeros=None),
    Primitive("cos", sympy.cos, Arithmetic.cos, None, zeros=None),
    Primitive("tan", sympy.tan, Arithmetic.tan, None, zeros=None, divisor="cos"),
    Primitive("arctan atan", sympy.atan, Arithmetic.arctan, intervals.arctan, zeros=(0,), jumps_at_poles=True),
    Composite("ln", lambda x: call("log", x)),
    Composite("sqrt", lambda x: power(x, S.Half)),
    Composite("cbrt", lambda x: power(x, Rational(1, 3))),
    Composite("sigmoid expit logistic", lambda x: invert(add(S.One, call("exp", negate(x))))),
    Composite("logit", lambda x: negate(call("log", add(invert(x), S.NegativeOne)))),
    Composite("softplus", lambda x: call("log", add(S.One, call("exp", x)))),
    Composite("relu", lambda x: Greatest(S.Zero, x)),
)

BY_NAME = {row.spellings.split()[0]: row for row in TABLE}
BY_NODE = {row.node: row for row in TABLE if isinstance(row, Primitive)}
PIECEWISE = tuple(node for node, row in BY_NODE.items() if row.kink in (Kink.CORNER, Kink.JUMP))
TRANSCENDENTAL = tuple(node for node in BY_NODE if node not in PIECEWISE)
EXPONENTIAL = tuple(node for node, row in BY_NODE.items() if row.is_exponential)
POSITIVE_ONLY = tuple(node for node, row in BY_NODE.items() if row.kink is Kink.EDGE)


def call(name: str, argument: Expr) -> Expr:
    """The function of that name, applied and left unevaluated."""
    return BY_NAME[name].formula(argument)
