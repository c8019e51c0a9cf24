"""Where a slot takes a given value while one variable moves, found by undoing its functions from the outside in.

It solves a ratio of polynomials in one exponential, logarithm or root, and misses nothing, however near or far.
"""

from exercises.checker.compare.polynomials import HIGHEST_DEGREE, Branch, NotPolynomial, common_unit, real_roots
from exercises.checker.compare.program import FIRST_PRECISION, Program
from exercises.maths.arithmetic import ONE, ZERO, Arithmetic, Exact, Gap, Value, rational_near
from exercises.maths.functions import BY_NAME, Kink


class OutOfReach(Exception):
    """There is a place, but it is too far off or too near 0 to write down."""


class Levels:
    """Solves on the piece of one run. Its methods raise `NotPolynomial` for a slot that it cannot undo."""

    def __init__(self, program: Program, place: int, values: list[Value]) -> None:
        self._program, self._place, self._values = program, place, values
        self._arithmetic = Arithmetic(FIRST_PRECISION)
        self.branch = Branch(program, [place], values)

    def places(self, slot: int, level: Exact = ZERO) -> set[Exact]:
        """Those at which the slot has this value, a pole or a turn, and perhaps a few more."""
        budget, atoms = self._program.budget, self._atoms(slot)
        if not atoms:
            return real_roots(self.branch.polynomials(slot, level), budget, with_turns=True)
        outer = Branch(self._program, [self._place], self._values)
        first, *others = sorted(atoms)
        powers = self._as_powers([first, *others]) if others else {first: (ONE, 1)}
        outer.substitute(powers)
        roots = real_roots(outer.polynomials(slot, level), budget, with_turns=True)
        self.branch.has_chosen |= outer.has_chosen
        factor, power = powers[first]
        values = [factor * root**power for root in sorted(roots) if root or power > 0]
        return {place for value in values for place in self._undone(first, value)}

    def _moves(self, slot: int) -> bool:
        return bool(self._program.depends_on[slot] >> self._place & 1)

    def _atoms(self, whole: int) -> set[int]:
        """The outermost parts that are not rational. The variable must occur only inside them."""
        program, atoms, seen, pending, is_bare = self._program, set(), set(), [whole], False
        while pending:
            if (slot := pending.pop()) in seen or not self._moves(slot):
                continue
            seen.add(slot)
            operation, inputs, detail = program.steps[slot]
            exponent = program.known(inputs[1]) if operation == "power" else ONE
            is_smooth = operation == "function" and detail.kink not in (Kink.CORNER, Kink.JUMP)
            is_bare |= operation == "variable"
            if is_smooth or exponent is None or exponent.denominator != 1:
                atoms.add(slot)
            else:
                pending += inputs
        program.budget.spend(30 + len(seen))
        if atoms and is_bare:
            raise NotPolynomial
        return atoms

    def _as_powers(self, atoms: list[int]) -> dict[int, tuple[Exact, int]]:
        """Writes exponentials such as `e^(2x + 1)` and `e^-x` as multiples of powers of one."""
        steps = [self._program.steps[atom] for atom in atoms]
        if any(step.detail is not BY_NAME["exp"] for step in steps):
            raise NotPolynomial
        starts, slopes = zip(*[self.branch.line(step.inputs[0]) for step in steps], strict=True)
        unit = common_unit(slopes)
        if max(map(abs, slopes)) > HIGHEST_DEGREE * unit:
            raise NotPolynomial
        factors = [self._near(self._arithmetic.exp(start)) for start in starts]
        return {atom: (factor, int(slope / unit)) for atom, factor, slope in zip(atoms, factors, slopes, strict=True)}

    def _undone(self, atom: int, value: Exact) -> set[Exact]:
        arithmetic = self._arithmetic
        operation, inputs, detail = self._program.steps[atom]
        inside, levels = inputs[0], []
        if operation == "function" and detail.inverse:
            levels = [detail.inverse(arithmetic, value)]
        elif operation == "power" and (exponent := self._program.known(inputs[1])):
            size = arithmetic.power(abs(value), 1 / exponent, odd_roots=False)
            levels = [size] if type(size) is Gap or exponent.denominator % 2 == 0 else [size, arithmetic.negate(size)]
        elif operation == "power" and (base := self._program.known(inputs[0])) and 0 < base != 1:
            inside, above, below = inputs[1], arithmetic.log(value), self._near(arithmetic.log(base))
            levels = [above if type(above) is Gap else arithmetic.multiply([above, 1 / below])]
        else:
            raise NotPolynomial
        wanted = [self._near(level) for level in levels if level is Gap.UNKNOWN or type(level) is not Gap]
        return {place for level in wanted for place in self.places(inside, level)}

    def _near(self, value: Value) -> Exact:
        if type(value) is Gap or (near := rational_near(value)) is None:
            raise OutOfReach
        return near
