"""A point in every cell that polynomial kinks cut the whole space into: a cylindrical algebraic decomposition."""

from itertools import combinations

from exercises.answers.compare.arithmetic import Value
from exercises.answers.compare.draws import Draws, bounds_of
from exercises.answers.compare.kinks import Kinks
from exercises.answers.compare.polynomials import (
    Branches,
    NotPolynomial,
    Polynomial,
    degree_of,
    factors_of,
    real_roots,
    ring_of,
)
from exercises.answers.compare.program import Budget, Point, Program
from exercises.answers.read.vocabulary import Domain

MOST_CELLS = 600
MOST_SURFACES = 60
_HIGHEST_DEGREE, _LONGEST_COEFFICIENT = 6, 200  # in several variables, where elimination grows fast


def cell_points(
    program: Program, kinks: Kinks, draws: Draws, values: list[Value], *, on_roots: bool
) -> list[Point] | None:
    """`None` if a kink is not polynomial or there are too many cells. `values` supplies the constants."""
    variables = program.variables
    # Whole numbers are chosen first, since they cannot be fitted between the roots that other choices leave.
    order = sorted(range(len(variables)), key=lambda place: variables[place].domain is Domain.INTEGER)
    branches, ring = Branches(program, order, values), ring_of(len(order))
    try:
        surfaces = {polynomial for slot in kinks.slots for polynomial in branches.polynomials(slot)}
        levels = []
        for generator, place in zip(ring.gens, order, strict=True):
            walls = {surface for surface in surfaces if surface.degree(generator) > 0}
            if generator != ring.gens[-1]:
                walls = {factor for wall in walls for factor in _factors(wall, program.budget)}
                surfaces = {surface for surface in surfaces | walls if surface.degree(generator) <= 0}
                walls -= surfaces
                edges = {generator - bound for bound in bounds_of(variables[place]) if bound is not None}
                surfaces |= _shadows(walls | edges, generator, program.budget)
            levels.append(walls)
        points: list[Point] = [()]
        for walls, place in zip(reversed(levels), reversed(order), strict=True):
            points = [
                (value, *point) for point in points for value in _choices(program, draws, place, walls, point, on_roots)
            ]
            if len(points) > MOST_CELLS:
                return None
    except NotPolynomial:
        return None
    return [tuple(point[order.index(place)] for place in range(len(order))) for point in points]


def _choices(program: Program, draws: Draws, place: int, walls: set[Polynomial], above: Point, on_roots: bool) -> Point:
    variable = program.variables[place]
    if not walls:
        return draws.generic([variable])
    program.budget.spend(sum(map(len, walls)))
    roots = real_roots([_restricted(wall, above) for wall in walls], program.budget)
    return tuple(draws.around(variable, roots, on_roots=on_roots))


def _restricted(wall: Polynomial, above: Point) -> Polynomial:
    """With values for the last variables, leaving a polynomial in the one before them."""
    coefficients: dict[tuple[int], Value] = {}
    for powers, coefficient in wall.items():
        own, *others = powers[-len(above) - 1 :]
        for value, exponent in zip(above, others, strict=True):
            coefficient *= value**exponent
        coefficients[own,] = coefficients.get((own,), 0) + coefficient
    return ring_of(1).from_dict(coefficients)


def _factors(wall: Polynomial, budget: Budget) -> list[Polynomial]:
    degree = degree_of(wall)
    longest = max(max(abs(part.numerator), part.denominator) for part in wall.values()).bit_length()
    if degree > 1 and (degree > _HIGHEST_DEGREE or longest > _LONGEST_COEFFICIENT or len(wall) > 20):
        raise NotPolynomial
    return factors_of(wall, budget)


def _shadows(walls: set[Polynomial], generator: Polynomial, budget: Budget) -> set[Polynomial]:
    """Polynomials without `generator` that are zero wherever walls cross, turn back or run off to infinity."""
    if len(walls) > MOST_SURFACES // 2:
        raise NotPolynomial
    pairs = [*combinations(walls, 2), *[(wall, wall.diff(generator)) for wall in walls if wall.degree(generator) > 1]]
    shadows = {wall.coeff_wrt(generator, wall.degree(generator)) for wall in walls}
    for first, second in pairs:
        degrees = degree_of(first) * degree_of(second)
        if degrees > 16:
            raise NotPolynomial
        budget.spend(10 * degrees * len(first) * len(second))
        shadows.add(first.subresultants(second, generator)[-1])
    shadows = {shadow.monic() for shadow in shadows if not shadow.is_ground and shadow.degree(generator) <= 0}
    if len(shadows) > MOST_SURFACES:
        raise NotPolynomial
    return shadows
