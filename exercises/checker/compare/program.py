"""Expressions compiled, for one number of readings, into a list of steps that share their common parts."""

from collections.abc import Callable, Sequence
from types import NoneType
from typing import Any, NamedTuple

from gmpy2 import mpq

from exercises.checker.budget import Budget
from exercises.checker.compare.elimination import determinant, inverse, pseudoinverse
from exercises.checker.read.domains import Domain
from exercises.maths.arithmetic import ONE, ZERO, Arithmetic, Ball, Exact, Gap, Number, Value, sign_of
from exercises.maths.functions import BY_NAME
from exercises.pauses import may_pause

FIRST_PRECISION, HIGHEST_PRECISION = 512, 20_000  # bits
EFFORT_A_RUN = 10  # beside its steps

Point = tuple[Number, ...]  # a value for each of a program's variables
_ORDERED = ("power", "inverse", "pseudoinverse", "determinant")
_SIGNS_THAT_HOLD = {"<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1), "=": (0,), "≠": (-1, 1)}


class Variable(NamedTuple):
    name: str
    domain: Domain
    position: int = 0  # from 1, for a reading or an entry


class Step(NamedTuple):
    operation: str
    inputs: tuple[int, ...] = ()  # the slots of earlier steps
    detail: Any = None


class Program:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.variables: list[Variable] = []
        self.steps: list[Step] = []
        self.depends_on: list[int] = []  # for each slot, a bit for each variable
        self._slots: dict[Step, int] = {}
        self._places: dict[Variable, int] = {}
        self._constants: dict[Exact, int] = {}
        self._blank: list[Value] = []  # the values before a run, which are those of the constants
        self._to_run: list[int] = []
        self._folding = Arithmetic(FIRST_PRECISION)

    def constant(self, value: Number) -> int:
        slot = self._constants.get(value)
        if slot is None:
            slot = self._constants[value] = len(self.steps)
            self.steps.append(Step("constant", (), mpq(value)))
            self.depends_on.append(0)
            self._blank.append(self.steps[slot].detail)
        return slot

    def absent(self) -> int:
        return self._slot(Step("absent"), 0)

    def variable(self, variable: Variable) -> int:
        if (place := self._places.setdefault(variable, len(self.variables))) == len(self.variables):
            self.variables.append(variable)
        return self._slot(Step("variable", (), place), 1 << place)

    def apply(self, operation: str, *inputs: int, detail: Any = None) -> int:
        if operation not in _ORDERED:
            inputs = tuple(sorted(inputs))
        depends_on = 0
        for slot in inputs:
            depends_on |= self.depends_on[slot]
        if not depends_on and NoneType not in map(type, known := [*map(self.known, inputs)]):
            value = _OPERATIONS[operation](self._folding, known, detail)
            if self._folding.effort:
                self.budget.spend(self._folding.effort)
                self._folding.effort = 0
            if value is Gap.POLE and operation != "inverse":
                return self.absent()
            if type(value) is mpq:
                return self.constant(value)
        return self._slot(Step(operation, inputs, detail), depends_on)

    def power(self, base: int, exponent: int) -> int:
        operation, inputs, _ = self.steps[base]
        if operation == "power" and self.known(inputs[1]) == 2 and self.known(exponent) == mpq(1, 2):
            return self.apply("function", inputs[0], detail=BY_NAME["abs"])  # so that a kink round it is polynomial
        varies_smoothly = bool(self.depends_on[exponent]) and any(
            self.depends_on[exponent] >> place & 1 and not variable.domain.is_whole
            for place, variable in enumerate(self.variables)
        )
        return self.apply("power", base, exponent, detail=not varies_smoothly)

    def difference(self, left: int, right: int) -> int:
        return self.apply("add", left, self.apply("multiply", self.constant(-1), right))

    def known(self, slot: int) -> Exact | None:
        """The value of a slot that is a rational constant."""
        step = self.steps[slot]
        return step.detail if step.operation == "constant" else None

    def run(self, point: Point, *, refine: bool = True) -> list[Value]:
        """The value of every slot. To `refine` is to raise the precision for as long as that could settle one."""
        precision = FIRST_PRECISION
        while True:
            arithmetic = Arithmetic(precision, is_blurred=Ball in map(type, point))
            values = self._blank.copy()
            self.budget.spend(len(self._constants))
            self._run(point, arithmetic, self._to_run, values)
            if arithmetic.precision_needed == precision or precision == HIGHEST_PRECISION:
                return values
            if not refine or arithmetic.precision_needed > 50 * HIGHEST_PRECISION:
                return values
            precision = min(HIGHEST_PRECISION, max(arithmetic.precision_needed, 2 * precision))

    def rerun(self, point: Point, slots: Sequence[int], values: list[Value]) -> None:
        """Brings some of a run's values, in ascending order of slot, up to date with a point. It does not refine."""
        self._run(point, Arithmetic(FIRST_PRECISION, is_blurred=Ball in map(type, point)), slots, values)

    def moving_parts(self, slot: int, place: int, ends_at: Callable[[Step], bool] | None = None) -> list[int]:
        """The slots that this one is made from, itself included, which change with one variable."""
        found, pending = set(), [slot]
        while pending:
            if (each := pending.pop()) not in found and self.depends_on[each] >> place & 1:
                found.add(each)
                pending += () if ends_at and ends_at(self.steps[each]) else self.steps[each].inputs
        self.budget.spend(len(found))
        return sorted(found)

    def _run(self, point: Point, arithmetic: Arithmetic, slots: Sequence[int], values: list[Value]) -> None:
        may_pause()
        self.budget.spend(EFFORT_A_RUN + len(slots))
        steps, value_of, budget = self.steps, values.__getitem__, self.budget
        for slot in slots:
            operation, inputs, detail = steps[slot]
            if operation == "variable":
                values[slot] = point[detail]
            else:
                operands = [*map(value_of, inputs)]
                if Gap not in map(type, operands):
                    values[slot] = _OPERATIONS[operation](arithmetic, operands, detail)
                elif operation == "multiply" and detail and any(values[guard] == ZERO for guard in detail):
                    values[slot] = ZERO  # a false condition switches its term off, as in [x > 0] ln(x)
                else:
                    values[slot] = max(operand for operand in operands if type(operand) is Gap)
                if arithmetic.effort > budget.left:
                    break
        if arithmetic.effort:
            budget.spend(arithmetic.effort)

    def _slot(self, step: Step, depends_on: int) -> int:
        slot = self._slots.setdefault(step, len(self.steps))
        if slot == len(self.steps):
            self.steps.append(step)
            self.depends_on.append(depends_on)
            self._blank.append(Gap.UNKNOWN)
            self._to_run.append(slot)
        return slot


_Operation = Callable[[Arithmetic, Sequence[Number], Any], Value]


def _ranked(arithmetic: Arithmetic, operands: Sequence[Number], rank: int) -> Value:
    ordered = arithmetic.ascending(operands)
    return ordered if isinstance(ordered, Gap) else ordered[rank]


_OPERATIONS: dict[str, _Operation] = {
    "add": lambda arithmetic, terms, _: arithmetic.add(terms),
    "multiply": lambda arithmetic, factors, _: arithmetic.multiply(factors),
    "power": lambda arithmetic, pair, odd_roots: arithmetic.power(pair[0], pair[1], odd_roots=odd_roots),
    "function": lambda arithmetic, one, function: function.value(arithmetic, one[0]),
    "holds": lambda _, one, relation: ONE if sign_of(one[0]) in _SIGNS_THAT_HOLD[relation] else ZERO,
    "ranked": _ranked,
    "determinant": lambda arithmetic, entries, _: determinant(arithmetic, entries),
    "inverse": lambda arithmetic, entries, _: inverse(arithmetic, entries),  # all its entries, for `pick` to take one
    "pseudoinverse": pseudoinverse,
    "pick": lambda _, one, place: one[0][place],
    "pi": lambda arithmetic, _, __: arithmetic.pi(),
    "absent": lambda *_: Gap.ABSENT,
}
