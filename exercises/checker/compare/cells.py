"""A point in every cell that polynomial kinks cut the whole space into: a cylindrical algebraic decomposition."""

from itertools import combinations

from exercises.checker.budget import Budget
from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.polynomials import (
    Branch,
    NotPolynomial,
    Polynomial,
    degree_of,
    factors_of,
    in_order,
    real_roots,
    ring_of,
)
from exercises.checker.compare.program import Point, Program, Variable
from exercises.checker.compare.sampler import Sampler, bounds_of
from exercises.maths.arithmetic import Exact, Value, bits_of

MOST_CELLS = 1500
MOST_WALLS = 30
_HIGHEST_DEGREE, _MOST_TERMS, _LONGEST_COEFFICIENT = 6, 20, 200  # in several variables, where elimination grows fast


class Space:
    """The cells of the whole space, in which all the variables move.

    With `is_thorough` they include those where a wall vanishes altogether, as `a x - b` does at `a = b = 0`.
    """

    def __init__(
        self, program: Program, kinks: Kinks, sampler: Sampler, *, on_kinks: bool, is_thorough: bool = False
    ) -> None:
        self._is_thorough = is_thorough
        self._program, self._kinks, self._sampler, self._on_kinks = program, kinks, sampler, on_kinks
        variables = program.variables
        # Whole numbers are chosen first, since they cannot be fitted between the roots that other choices leave.
        self._order = sorted(range(len(variables)), key=lambda place: variables[place].domain.is_whole)
        self._variables = [variables[place] for place in self._order]
        self._seen: set[frozenset[Polynomial]] = set()
        self._cells_left = MOST_CELLS
        self._is_finished = False

    def points(self, values: list[Value]) -> list[Point]:
        """A point in each cell, for the kinks as they are on the piece of one run. May raise `NotPolynomial`."""
        if self._is_finished:
            return []
        branch = Branch(self._program, self._order, values)
        surfaces = frozenset(polynomial for slot in self._kinks.slots for polynomial in branch.polynomials(slot))
        self._is_finished = not branch.has_chosen
        if surfaces in self._seen:
            return []
        self._seen.add(surfaces)
        points: list[Point] = [()]
        for variable, walls in reversed(self._projected(set(surfaces))):
            points = [(value, *point) for point in points for value in self._choices(variable, walls, point)]
            if len(points) > self._cells_left:
                raise NotPolynomial
        self._cells_left -= len(points)
        return [tuple(value for _, value in sorted(zip(self._order, point, strict=True))) for point in points]

    def _projected(self, surfaces: set[Polynomial]) -> list[tuple[Variable, set[Polynomial]]]:
        """For each variable, the walls that it meets once the later variables are fixed."""
        budget, levels = self._program.budget, []
        *generators, _ = ring_of(len(self._variables)).gens
        for generator, variable in zip(generators, self._variables, strict=False):
            surfaces = {
                factor
                for surface in in_order(surfaces)
                for factor in (_factors(surface, budget) if surface.degree(generator) > 0 else [surface])
            }
            walls = {surface for surface in surfaces if surface.degree(generator) > 0}
            edges = {generator - bound for bound in bounds_of(variable) if bound is not None}
            surfaces = (surfaces - walls) | _projection(in_order(walls | edges), generator, budget)
            if self._is_thorough:
                surfaces |= {part for wall in walls for part in _coefficients(wall, generator)}
            levels.append((variable, walls))
        return [*levels, (self._variables[-1], surfaces)]

    def _choices(self, variable: Variable, walls: set[Polynomial], later: Point) -> list[Exact]:
        if variable.domain.choices:
            return self._sampler.around(variable, (), on_roots=False)
        if not walls:
            return list(self._sampler.generic([variable]))
        budget = self._program.budget
        budget.spend(5 * sum(map(len, walls)))
        roots = real_roots([_restricted(wall, later) for wall in walls], budget)
        return self._sampler.around(variable, roots, on_roots=self._on_kinks)


def _restricted(wall: Polynomial, later: Point) -> Polynomial:
    """The polynomial in one variable that is left when those after it have these values."""
    coefficients: dict[tuple[int], Exact] = {}
    for powers, coefficient in wall.items():
        own, *others = powers[-len(later) - 1 :]
        for value, exponent in zip(later, others, strict=True):
            coefficient *= value**exponent
        coefficients[own,] = coefficients.get((own,), 0) + coefficient
    return ring_of(1).from_dict(coefficients)


def _coefficients(wall: Polynomial, generator: Polynomial) -> list[Polynomial]:
    """Those of the powers of `generator`, if they can all be zero at once."""
    parts = [part for power in range(wall.degree(generator) + 1) if (part := wall.coeff_wrt(generator, power))]
    return [] if any(part.is_ground for part in parts) else [part.monic() for part in parts]


def _factors(wall: Polynomial, budget: Budget) -> list[Polynomial]:
    degree, longest = degree_of(wall), max(map(bits_of, wall.values()))
    if degree > 1 and (degree > _HIGHEST_DEGREE or longest > _LONGEST_COEFFICIENT or len(wall) > _MOST_TERMS):
        raise NotPolynomial
    return factors_of(wall, budget)


def _projection(walls: list[Polynomial], generator: Polynomial, budget: Budget) -> set[Polynomial]:
    """Polynomials without `generator` that are zero wherever walls cross, turn back or run off to infinity."""
    if len(walls) > MOST_WALLS:
        raise NotPolynomial
    pairs = [*combinations(walls, 2), *[(wall, wall.diff(generator)) for wall in walls if wall.degree(generator) > 1]]
    projected = {wall.coeff_wrt(generator, wall.degree(generator)) for wall in walls}
    for first, second in pairs:
        degrees = degree_of(first) * degree_of(second)
        if degrees > 16:
            raise NotPolynomial
        budget.spend(10 * degrees * len(first) * len(second))
        projected.add(first.subresultants(second, generator)[-1])
    return {shadow.monic() for shadow in projected if not shadow.is_ground}
