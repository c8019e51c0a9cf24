"""The kinks met while one variable moves: exactly where they can be solved for, and otherwise by a numeric search."""

from contextlib import suppress
from functools import cache, cached_property, partial

from gmpy2 import mpq

from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.levels import Levels, OutOfReach
from exercises.checker.compare.polynomials import Branch, NotPolynomial, Polynomial, real_roots
from exercises.checker.compare.program import FIRST_PRECISION, Point, Program
from exercises.checker.compare.sampler import Sampler, allows, bounds_of, moved
from exercises.checker.compare.search import Search
from exercises.checker.compare.waves import is_periodic, is_wave, through_periods
from exercises.checker.read.domains import Domain
from exercises.maths.arithmetic import (
    LONGEST_EXACT,
    Arithmetic,
    Exact,
    Gap,
    Number,
    Value,
    bits_of,
    is_undefined,
    magnitude_of,
    rational_near,
    sign_of,
)
from exercises.maths.roots import is_narrowed, simplified

_HUGE = mpq(2) ** LONGEST_EXACT


class Line:
    """A line through `point`, on which only the variable at `place` moves."""

    def __init__(self, program: Program, kinks: Kinks, sampler: Sampler, point: Point, place: int) -> None:
        self._program, self._kinks, self._sampler, self._point, self._place = program, kinks, sampler, point, place
        self._variable = program.variables[place]
        self._done: set[int] = set()  # the slots that are the same on every piece, or were searched on all
        self._heights: dict[tuple[int, Number], Value] = {}
        self._moving_parts = cache(partial(program.moving_parts, place=place))
        self._solved: set[Polynomial] = set()
        self._repeating: set[Exact] = set()  # the roots that come again in each period
        self._is_finished = False
        self.roots: set[Exact] = set()
        self.is_sure = True  # unless there are signs of a root that cannot be reached

    def points(self, values: list[Value]) -> list[Point]:
        """Points on and between the kinks, if the piece of this run shows any new ones."""
        if self._is_finished:
            return []
        if self._variable.domain.choices:
            self._is_finished = True
            return [moved(self._point, self._place, mpq(choice)) for choice in self._variable.domain.choices]
        levels, known, seen = Levels(self._program, self._place, values), len(self.roots), set(self._done)
        # Inner slots come first and waves last, since the roots that are known show where to look for the rest.
        for slot in sorted(self._kinks.slots, key=self._has_waves):
            self._solve(slot, levels, seen)
        self._is_finished = not levels.branch.has_chosen
        places = self._sampler.around(self._variable, self.roots, on_roots=True) if len(self.roots) > known else []
        return [moved(self._point, self._place, place) for place in places]

    def _solve(self, slot: int, levels: Levels, seen: set[int]) -> None:
        if slot in seen or not self._program.depends_on[slot] >> self._place & 1:
            return
        seen.add(slot)
        with suppress(NotPolynomial):
            polynomials = levels.branch.polynomials(slot) - self._solved
            self.roots |= real_roots(polynomials, self._program.budget, with_turns=True)
            self._solved |= polynomials
            return
        operation, inputs, _ = self._program.steps[slot]
        for part in inputs:  # a spike too narrow for any grid, as in exp(-1e6 (h - 7)^2), is where a part is zero
            self._solve(part, levels, seen)
        if slot in self._kinks.slots or (operation == "add" and not self._has_waves(slot)):
            roots = self._roots_of(slot, levels) - self.roots
            self.is_sure &= not (self._kinks.needs_zeros and any(self._is_lost(slot, root) for root in roots))
            self.roots |= roots

    def _roots_of(self, slot: int, levels: Levels) -> set[Exact]:
        try:
            roots = {self._simplest(slot, root) for root in levels.places(slot) if self._is_inside(root)}
            if not levels.branch.has_chosen:
                self._done.add(slot)
            return roots
        except OutOfReach:
            self.is_sure = False
        except NotPolynomial:
            pass
        self._done.add(slot)
        return self._searched(slot, levels.branch)

    def _searched(self, slot: int, branch: Branch) -> set[Exact]:
        program, bounds = self._program, {bound for bound in bounds_of(self._variable) if bound is not None}
        search = Search(partial(self._height, slot), self.roots | bounds, self._snapped)
        if is_periodic(program, slot, self._place):
            parts = {part for each in self._kinks.slots for part in self._moving_parts(each)}
            with suppress(NotPolynomial):
                places = through_periods(program, branch, parts, (self.roots - self._repeating) | bounds)
                self._repeating |= (roots := set(search.among(places)))
                return roots
            self.is_sure = False
        roots = set(search.everywhere())
        may_go_on = len(roots) > 1 and self._has_waves(slot)
        self.is_sure &= search.is_sure and not may_go_on
        return roots

    def _has_waves(self, slot: int) -> bool:
        return any(is_wave(self._program.steps[part]) for part in self._moving_parts(slot))

    def _is_inside(self, root: Exact) -> bool:
        low, high = bounds_of(self._variable)
        return (low is None or root > low) and (high is None or root < high)

    def _simplest(self, slot: int, root: Exact) -> Exact:
        simple = simplified(root)
        return simple if simple != root and self._height(slot, simple) == 0 else root

    def _is_lost(self, slot: int, root: Exact) -> bool:
        """Whether a root is too long, or too near an edge, for the slot to come out as zero there."""
        height = self._height(slot, root)
        if self._variable.domain.is_whole or (height is None and self._value(slot, root) is not Gap.UNKNOWN):
            return False
        if not is_narrowed(root):
            return height != 0 and bits_of(root) > FIRST_PRECISION
        is_edge = is_undefined(self._value(slot, Arithmetic(FIRST_PRECISION).blurred(root)))
        return is_edge and abs(height or 0) < 1

    @cached_property
    def _values(self) -> list[Value]:
        """The value of every slot. Those that change along the line are written over."""
        return self._program.run(self._point, refine=False)

    def _snapped(self, place: Exact) -> Exact:
        return mpq(round(place)) if self._variable.domain is Domain.INTEGER else place

    def _value(self, slot: int, place: Number) -> Value:
        if (slot, place) not in self._heights:
            self._program.rerun(moved(self._point, self._place, place), self._moving_parts(slot), self._values)
            self._heights[slot, place] = self._values[slot]
        return self._heights[slot, place]

    def _height(self, slot: int, place: Exact) -> Exact | None:
        place = self._snapped(place)
        if not allows(self._variable, place) or type(value := self._value(slot, place)) is Gap:
            return None
        near = rational_near(value)
        return sign_of(value) * (_HUGE if magnitude_of(value) > 0 else 1 / _HUGE) if near is None else near
