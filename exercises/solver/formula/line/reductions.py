"""Lines whose problem is a simpler one in disguise."""

from fractions import Fraction
from itertools import product

import sympy

from exercises.maths.numbers import Rounded, settle
from exercises.solver.formula.bounds import DIGITS, value_of
from exercises.solver.formula.one_parameter.search import minimise_one_parameter
from exercises.solver.formula.terms import H, Term
from exercises.solver.losses import LARGEST_P
from exercises.solver.minimiser import minimise
from exercises.solver.minimum import Minimum, NoMinimumError
from exercises.solver.problem import Problem

_MISS = sympy.Dummy(positive=True)


def minimise_at_two_x(terms: list[Term]) -> Minimum:
    """The minimum where x has two values, so that the line's height at each can be fitted by itself."""
    left, right = sorted({term.x for term in terms})
    first, second = (
        minimise_one_parameter([t._replace(x=Fraction(1)) for t in terms if t.x == x], f"h at x = {x}", positive=False)
        for x in (left, right)
    )
    flat = first.flat or second.flat
    if flat and any(len(part.best) > 1 and not part.flat for part in (first, second)):
        raise NoMinimumError("The minimisers are not one region, but several flat ones.")
    lines = []
    for (u,), (v,) in product(first.best, second.best):
        slope = (v - u) / (right - left)
        lines.append((_derived((u, v), u - slope * left), _derived((u, v), slope)))
    return Minimum(tuple(sorted(lines)), flat, _derived((first.risk, second.risk), first.risk + second.risk))


def minimise_as_lp(terms: list[Term]) -> Minimum | None:
    """The minimum by the method for lp loss, if every share is a positive multiple of one power of the miss."""
    powers, weights = set(), []
    for term in terms:
        above, below = (term.share.xreplace({H: sympy.Rational(term.y) + side * _MISS}) for side in (1, -1))
        weight, power = above.as_coeff_exponent(_MISS)
        if above != below or not all(part.is_Rational and part > 0 for part in (weight, power)) or power > LARGEST_P:
            return None
        powers.add(value_of(power))
        weights.append(value_of(weight) * len(terms))
    if len(powers) > 1:
        return None
    x, y = [term.x for term in terms], [term.y for term in terms]
    return minimise(Problem("line", "lp", y, x, weights=weights, p=powers.pop()))


def _derived(sources: tuple[Fraction, Fraction], value: Fraction) -> Fraction:
    """A value worked out from others, which is only as exact as they are."""
    if Rounded not in map(type, sources):
        return value
    return settle(value, Fraction(max(map(abs, sources))) / 10 ** (DIGITS * 4 // 5))
