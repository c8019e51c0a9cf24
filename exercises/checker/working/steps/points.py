"""The points at which two statements are compared, once the data are fixed.

The letters' space is cut into cells on which no relation changes, and every cell is tried. Where the relations are
not polynomial, the cuts are found along lines instead, which cannot meet the solutions of a system.
"""

from collections.abc import Iterator, Sequence
from itertools import product, repeat
from math import ceil, floor

from gmpy2 import mpq
from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from exercises.checker.compare.cells import Space
from exercises.checker.compare.comparison import Pair, Sample
from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.polynomials import Branch, NotPolynomial, degree_of, ring_of
from exercises.checker.compare.program import Point, Program, Variable
from exercises.checker.compare.sampler import Sampler, allows
from exercises.checker.compare.samples import FINEST_CONSTANT, explored, finest_constant, line_samples, piece_samples
from exercises.checker.read.domains import Domain
from exercises.maths.arithmetic import Ball, Exact

_LINES = 3  # along each letter, beside the first


class Points:
    """Samples on and between the zeros of `slots`. `systems` lists the slots of each case, if all are equations."""

    def __init__(self, program: Program, slots: list[int], systems: list[list[int]] | None, seed: str) -> None:
        self._program, self._slots, self._systems, self._sampler = program, slots, systems, _SimpleSampler(seed)
        zero = program.constant(0)
        self._kinks = Kinks(program, roots_of=slots)
        self._pair = Pair(program, None, zero, zero, zero)
        self._start = self._pair.at(self._sampler.generic(program.variables))
        self.is_complete = True  # whether every solution of a system was met
        self.is_too_fine = finest_constant(self._start) > FINEST_CONSTANT and Ball in map(type, self._start.values)

    def __iter__(self) -> Iterator[tuple[Sample, bool]]:
        """Each with whether a verdict needs it. A walk also strays to points too fine to compute."""
        start, kinks, sampler, variables = self._start, self._kinks, self._sampler, self._program.variables
        yield start, True
        if not (variables and kinks.slots):
            return
        if (solutions := self._linear_solutions()) is not None:
            yield from zip(map(self._pair.at, solutions), repeat(True))
            return
        try:
            space = Space(self._program, kinks, sampler, on_kinks=True, is_thorough=True)
            yield from zip(explored(start, kinks, space), repeat(True))
        except NotPolynomial:
            self.is_complete = len(variables) == 1
            others = [
                self._pair.at(sampler.scattered(variables, turn)) for turn in range(_LINES * (len(variables) > 1))
            ]
            for base, place in product([start, *others], range(len(variables))):
                yield from zip(line_samples(base, kinks, sampler, place), repeat(True))
            if others:
                yield from zip(piece_samples(others[0], kinks, sampler, on_kinks=True), repeat(False))

    def _linear_solutions(self) -> list[Point] | None:
        """For linear systems in real letters, a simple solution of each and a random one, which speaks for all."""
        program, values = self._program, self._start.values
        moving = {step.operation for step, varies in zip(program.steps, program.depends_on, strict=True) if varies}
        is_real = all(variable.domain in (Domain.REAL, Domain.DATA) for variable in program.variables)
        if (
            self._systems is None
            or not is_real
            or moving - {"variable", "add", "multiply"}
            or Ball in map(type, values)
        ):
            return None
        branch = Branch(program, range(len(program.variables)), values)
        try:
            systems = [[each for slot in slots for each in branch.polynomials(slot)] for slots in self._systems]
        except NotPolynomial:
            return None
        if any(degree_of(each) > 1 for system in systems for each in system):
            return None
        letters = (*ring_of(len(program.variables)).gens, 1)
        bases = self._start.point, Sampler(str(self._sampler.uniform())).generic(program.variables)
        matrices = [[[each.coeff(letter) for letter in letters] for each in system] for system in systems]
        return [self._solved(rows, base) for rows in matrices for base in bases]

    def _solved(self, rows: list[list[Exact]], base: Point) -> Point:
        """`base`, with as few of its values changed as solves the equations, if they can be solved."""
        self._program.budget.spend(10 * len(rows) ** 2 * len(base))
        reduced, pivots = DomainMatrix(rows, (len(rows), len(base) + 1), QQ).rref()
        point = [*base, mpq(1)]
        for row, pivot in zip(reduced.to_list(), pivots, strict=False):
            point[pivot] -= sum(factor * value for factor, value in zip(row, (*base, 1), strict=True))
        return tuple(point[:-1])


class _SimpleSampler(Sampler):
    """Picks the simplest value of each stretch, which makes a good example. In a cell any point does as well."""

    def scattered(self, variables: Sequence[Variable], turn: int) -> Point:
        """A point of short numbers, whose signs change from turn to turn."""
        point = []
        for place, variable in enumerate(variables):
            size = mpq(self.random.randint(1, 96), self.random.choice([7, 97]))
            choices = [-size if (turn + 1) >> place % 2 & 1 else size, size]
            point.append(next((one for one in choices if allows(variable, one)), self._generic(variable, 4)))
        return tuple(point)

    def _generic(self, variable: Variable, scale: Exact) -> Exact:
        values = [value for value in (mpq(2), mpq(3), mpq(1), mpq(1, 2)) if allows(variable, value)]
        return self.random.choice(values) if values else super()._generic(variable, scale)

    def _between(self, start: Exact, end: Exact) -> Exact:
        for places in range(4):
            low, high = floor(start * 10**places) + 1, ceil(end * 10**places) - 1
            if low <= high:
                return mpq(min(max(0, low), high), 10**places)
        return super()._between(start, end)
