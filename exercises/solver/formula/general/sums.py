"""Summing an expression over the readings, with the parameters taken outside the sums."""

from collections.abc import Sequence

import sympy
from sympy import Expr, Symbol

from exercises.solver.formula.general.notation import written

N = Symbol("n", positive=True)


def summed(expression: Expr, data: Sequence[Symbol]) -> Expr | None:
    """The sum over the data, with a symbol for each sum in it. None if data and parameters cannot be pulled apart."""
    total = sympy.Integer(0)
    for term in sympy.Add.make_args(_spread(expression, data)):
        outside, within = sympy.factor_terms(term).as_independent(*data, as_Add=False)
        if within.free_symbols - set(data):
            return None
        total += outside * _sum_of(within)
    return total


def _spread(expression: Expr, data: Sequence[Symbol]) -> Expr:
    """Multiply out, over a denominator that is kept in factors."""
    above, below = sympy.fraction(
        sympy.together(sympy.expand_log(expression.rewrite([sympy.sinh, sympy.cosh], sympy.exp)))
    )
    return sympy.Add(*(term / below for term in sympy.Add.make_args(above.expand())))


def _sum_of(summand: Expr) -> Expr:
    if summand == 1:
        return N
    # A sum of squares is 0 only for degenerate data, which a closed form may ignore.
    generic = summand.xreplace(
        {datum: sympy.Dummy(nonzero=True) for datum in summand.free_symbols if not datum.is_positive}
    )
    known = {"positive": True} if generic.is_nonnegative else {"real": True}
    return Symbol(f"sum({written(summand)})", **known)
