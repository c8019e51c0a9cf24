"""The values whose zeros end an analytic piece: the insides of bars, roots, logarithms and counts."""

from collections.abc import Sequence
from itertools import combinations
from math import prod

from exercises.checker.compare.compiler import SIZE_VARIABLE
from exercises.checker.compare.program import Program
from exercises.checker.read.domains import Domain
from exercises.maths.arithmetic import Gap, Value, sign_of
from exercises.maths.functions import BY_NAME, Kink

_POSITIVE = (Domain.POSITIVE, Domain.UNIT, Domain.POSITIVE_DATA)
Pattern = tuple[int | None, ...]


class Kinks:
    """Finds the `slots` at whose zeros a program has a kink. With `roots_of`, those slots' zeros count too."""

    def __init__(self, program: Program, roots_of: Sequence[int] = ()) -> None:
        self._program = program
        self._watched: set[int] = set()
        self._followed: set[int] = set()
        self._searched_for_poles: set[int] = set()
        self._signs: dict[int, tuple[int, bool]] = {}
        self.has_jumps = False
        for slot in [*self._arguments(), *roots_of]:
            self._watch_zeros(slot)
            self._watch_poles(slot)
        self.slots = sorted(self._watched)
        self.needs_zeros = self.has_jumps or bool(roots_of)  # and not only the pieces between them

    def pattern(self, values: list[Value]) -> Pattern | None:
        """The signs of the watched slots, which tell the pieces apart. `None` if they could not be computed."""
        watched = [values[slot] for slot in self.slots]
        if any(value is Gap.UNKNOWN for value in watched):
            return None
        return tuple(None if type(value) is Gap else sign_of(value) for value in watched)

    def _arguments(self) -> list[int]:
        program, arguments = self._program, []
        for slot, (operation, inputs, detail) in enumerate(list(program.steps)):
            if not program.depends_on[slot]:
                continue
            if operation == "holds" or (operation == "function" and detail.kink):
                arguments.append(inputs[0])
                self.has_jumps |= operation == "holds" or detail.kink is Kink.JUMP
            elif operation == "function" and detail.jumps_at_poles:
                self._watch_poles(inputs[0])
            elif operation == "ranked":
                program.budget.spend(5 * len(inputs) ** 2)
                arguments += [program.difference(*pair) for pair in combinations(sorted(set(inputs)), 2)]
            elif operation == "power":
                exponent = program.known(inputs[1])
                if exponent is None or exponent.denominator != 1:
                    arguments.append(inputs[0])
                if exponent is None and not self._sign(inputs[0])[1]:  # 0^x has a value only for x > 0
                    arguments.append(inputs[1])
        return arguments

    def _watch_zeros(self, slot: int) -> None:
        """Follows products and powers down to their factors, which are simpler and often never zero."""
        program = self._program
        if slot in self._followed or not program.depends_on[slot]:
            return
        self._followed.add(slot)
        operation, inputs, detail = program.steps[slot]
        sign, never_zero = self._sign(slot)
        if operation == "multiply" or (operation == "add" and sign and not never_zero):
            for part in inputs:
                self._watch_zeros(part)
        elif operation == "power":
            self._watch_zeros(inputs[0])
        elif operation == "function" and detail.zeros is not None:
            for zero in detail.zeros:
                self._watch_zeros(program.difference(inputs[0], program.constant(zero)) if zero else inputs[0])
        elif not never_zero and operation != "holds":
            self._watched.add(slot)

    def _watch_poles(self, slot: int) -> None:
        program = self._program
        if slot in self._searched_for_poles or not program.depends_on[slot]:
            return
        self._searched_for_poles.add(slot)
        operation, inputs, detail = program.steps[slot]
        if operation == "power" and (program.known(inputs[1]) or 0) < 0:
            self._watch_zeros(inputs[0])
        elif operation == "function" and detail.divisor:
            self._watch_zeros(program.apply("function", *inputs, detail=BY_NAME[detail.divisor]))
        for part in inputs:
            self._watch_poles(part)

    def _sign(self, slot: int) -> tuple[int, bool]:
        """The sign that a slot has wherever it is not zero (0 if unknown), and whether it is never zero."""
        if slot not in self._signs:
            self._signs[slot] = self._deduced_sign(slot)
        return self._signs[slot]

    def _deduced_sign(self, slot: int) -> tuple[int, bool]:
        operation, inputs, detail = self._program.steps[slot]
        if operation == "constant":
            return sign_of(detail), bool(detail)
        if operation == "variable":
            variable = self._program.variables[detail]
            return (1, True) if variable.domain in _POSITIVE or variable == SIZE_VARIABLE else (0, False)
        if operation == "function":
            return detail.sign, detail.zeros == () or (detail.zeros == (0,) and self._sign(inputs[0])[1])
        if operation in ("pi", "holds"):
            return 1, operation == "pi"
        if operation not in ("add", "multiply", "power"):
            return 0, False
        signs, never_zero = zip(*map(self._sign, inputs), strict=True)
        if operation == "add" and self._is_sigmoid_complement(inputs):
            return 1, True
        if operation == "add":
            return (signs[0], any(never_zero)) if signs[0] and len(set(signs)) == 1 else (0, False)
        if operation == "multiply":
            return prod(signs), all(never_zero)
        if signs[0] == 1:
            return 1, never_zero[0]
        exponent = self._program.known(inputs[1])
        if exponent is None:
            return 0, False
        return (signs[0] if exponent.numerator * exponent.denominator % 2 else 1), never_zero[0]

    def _is_sigmoid_complement(self, terms: Sequence[int]) -> bool:
        """Whether a sum is `1 - 1/(1 + p)` with `p` positive, as `1 - sigmoid(z)` is."""
        steps = self._program.steps

        def beside(number: int, slots: Sequence[int], operation: str) -> Sequence[int]:
            """Of two slots, one of them that number, the inputs of the other if it is that operation."""
            others = [steps[slot] for slot in slots if self._program.known(slot) != number]
            is_match = len(slots) == 2 and len(others) == 1 and others[0].operation == operation
            return others[0].inputs if is_match else ()

        power = beside(-1, beside(1, terms, "multiply"), "power")
        below = beside(-1, power, "add")
        rest = [slot for slot in below if self._program.known(slot) != 1]
        is_reciprocal = bool(below) and self._program.known(power[1]) == -1
        return is_reciprocal and len(rest) == len(below) - 1 > 0 and {*map(self._sign, rest)} == {(1, True)}
