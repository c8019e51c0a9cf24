"""The kinks met while one variable moves: exactly where they are polynomial, and otherwise by a numeric search."""

from collections.abc import Iterator
from functools import cache, cached_property, partial

from gmpy2 import mpq

from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.polynomials import Branch, NotPolynomial, Polynomial, real_roots
from exercises.checker.compare.program import Point, Program
from exercises.checker.compare.sampler import Sampler, allows, bounds_of, moved
from exercises.checker.read.domains import Domain
from exercises.maths.arithmetic import ZERO, Exact, Gap, Value, rational_near, sign_of
from exercises.maths.roots import Function, narrow_dip, narrow_root

_SIZES = [
    mpq(2) ** power for power in (-1500, -100, -30, -12, -6, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 16, 24, 60, 1500)
]
_GRID = [ZERO, *[sign * size for size in (*_SIZES, mpq(3, 4), mpq(3, 2), mpq(3), mpq(6)) for sign in (1, -1)]]
_BELOW_NOISE = 1 - mpq(1, 2**100)
_ADJACENT = mpq(1, 2**60)
_BESIDE = [sign * offset for offset in (_ADJACENT, mpq(1, 2**8)) for sign in (1, -1)]


class Line:
    """A line through `point`, on which only the variable at `place` moves."""

    def __init__(self, program: Program, kinks: Kinks, sampler: Sampler, point: Point, place: int) -> None:
        self._program, self._sampler, self._point, self._place = program, sampler, point, place
        self._variable = program.variables[place]
        self._slots = kinks.slots
        self._searched_slots: set[int] = set()
        self._heights: dict[tuple[int, Exact], Value] = {}
        self._moving_parts = cache(partial(program.moving_parts, place=place))
        self._solved: set[Polynomial] = set()
        self._is_finished = False
        self.roots: set[Exact] = set()

    def points(self, values: list[Value]) -> list[Point]:
        """Points on and between the kinks, if the piece of this run shows any new ones."""
        if self._is_finished:
            return []
        if self._variable.domain.choices:
            self._is_finished = True
            return [moved(self._point, self._place, mpq(choice)) for choice in self._variable.domain.choices]
        branch, known = Branch(self._program, [self._place], values), len(self.roots)
        for slot in self._slots:  # inner slots come first, and their roots show where to look for those of the outer
            self._solve(slot, branch)
        self._is_finished = not branch.has_chosen
        places = self._sampler.around(self._variable, self.roots, on_roots=True) if len(self.roots) > known else []
        return [moved(self._point, self._place, place) for place in places]

    def _solve(self, slot: int, branch: Branch) -> None:
        if slot in self._searched_slots or not self._program.depends_on[slot] >> self._place & 1:
            return
        try:
            polynomials = branch.polynomials(slot) - self._solved
            # Where a polynomial turns it may come closest to zero, and a double root survives rounded constants.
            slopes = {polynomial.diff(polynomial.ring.gens[0]) for polynomial in polynomials}
            self.roots |= real_roots(polynomials | slopes, self._program.budget)
            self._solved |= polynomials
        except NotPolynomial:
            self._searched_slots.add(slot)
            operation, inputs, _ = self._program.steps[slot]
            for part in inputs:  # a spike too narrow for any grid, as in exp(-1e6 (h - 7)^2), is where a part is zero
                self._solve(part, branch)
            if operation == "add" or slot in self._slots:
                self.roots |= set(self._searched(slot))

    def _searched(self, slot: int) -> Iterator[Exact]:
        edges = self.roots | {bound for bound in bounds_of(self._variable) if bound is not None}
        near = {edge + offset * max(abs(edge), 1) for edge in edges for offset in _BESIDE}
        places = {self._snapped(place) for place in (*_GRID, *self.roots, *near)}
        height = partial(self._height, slot, 1)
        grid = [place for place in sorted(places) if allows(self._variable, place) and height(place) is not None]
        dips = list(self._dips(slot, grid))
        yield from dips
        grid = sorted({*grid, *dips})
        for before, here, after in zip([None, *grid], grid, [*grid[1:], None], strict=False):
            if not height(here):
                if any(side is not None and height(side) for side in (before, after)):
                    yield here
            elif after is not None and (height(here) or 0) * (height(after) or 0) < 0:
                yield self._sign_change(height, here, after)

    def _sign_change(self, height: Function, low: Exact, high: Exact) -> Exact:
        """Where the sign changes. Next to a known kink it is that kink's pole, which narrowing finds only slowly."""
        poles = (root for root in self.roots if low < root < high and high - low <= 2 * _ADJACENT * max(abs(root), 1))
        return min(poles, default=None) or narrow_root(height, low, high)

    def _dips(self, slot: int, grid: list[Exact]) -> Iterator[Exact]:
        """Where the slot nears zero and turns back, and so may touch or cross it unseen."""
        for places in zip(grid, grid[1:], grid[2:], strict=False):
            size = partial(self._height, slot, sign_of(self._height(slot, 1, places[1])))
            before, here, after = map(size, places)
            if here and before and after and here < min(before, after) * _BELOW_NOISE:
                yield narrow_dip(size, *places)

    @cached_property
    def _values(self) -> list[Value]:
        """The value of every slot. Those that change along the line are written over."""
        return self._program.run(self._point, refine=False)

    def _snapped(self, place: Exact) -> Exact:
        return mpq(round(place)) if self._variable.domain is Domain.INTEGER else place

    def _height(self, slot: int, sign: int, place: Exact) -> Exact | None:
        place = self._snapped(place)
        if (slot, place) not in self._heights:
            self._program.rerun(moved(self._point, self._place, place), self._moving_parts(slot), self._values)
            self._heights[slot, place] = self._values[slot]
        value = self._heights[slot, place]
        if type(value) is Gap:
            return None
        near = rational_near(value)
        # Beyond the range of rationals only the sign is kept.
        return sign * (mpq(sign_of(value)) if near is None else near)
