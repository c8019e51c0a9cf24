"""Proofs by the normal form. Failing to find one says nothing: the search decides."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import combinations

from sympy import Expr

from exercises.checker.budget import Budget, Undecided, charge, refund, uncharged
from exercises.checker.read.domains import Domain, Shaped
from exercises.checker.read.vocabulary import Symbols
from exercises.maths.arrays import shape_of
from exercises.maths.nodes import negate
from exercises.maths.normal import Algebra, Form, NoNormalForm
from exercises.maths.rewriting import terms_of
from exercises.maths.signs import NOT_NEGATIVE, POSITIVE, signs_of

MOST_EFFORT_FOR_A_PROOF = 12_000
_MOST_DROPPED_TERMS = 5


@contextmanager
def attempt(symbols: Symbols, *, whole_sums: bool = False) -> Iterator[Algebra]:
    """An algebra for one attempt at a proof. The block ends quietly if there is no normal form within the budget."""
    with suppress(NoNormalForm, Undecided):
        yield _algebra(symbols, Budget(MOST_EFFORT_FOR_A_PROOF), whole_sums)


def _algebra(symbols: Symbols, budget: Budget, whole_sums: bool) -> Algebra:
    discrete = [name for name, domain in symbols if isinstance(domain, Domain) and domain.choices]
    symmetric = [name for name, domain in symbols if isinstance(domain, Shaped) and domain.is_symmetric]
    return Algebra(budget.spend, discrete, symmetric, whole_sums=whole_sums)


def proves_freely(key: Expr, response: Expr, symbols: Symbols) -> bool:
    """Like `proves_equal`, but charges nothing, since a failed proof must leave the search all of its work."""
    with uncharged():
        return shape_of(key) == shape_of(response) and (key == response or proves_equal(key, response, symbols))


def proves_equal(left: Expr, right: Expr, symbols: Symbols, *, whole_sums: bool = False) -> bool:
    """Whether they are shown to be equal for all values and every dataset, apart from singular points."""
    budget = Budget(MOST_EFFORT_FOR_A_PROOF)
    try:
        begun, first, effort = _begun(left, symbols, whole_sums)
        budget.spend(effort)
        algebra = begun.continued(budget.spend)
        second = algebra.form(right)
        is_proved = first.limits == second.limits and algebra.are_equal(first.ratio, second.ratio)
    except (NoNormalForm, Undecided):
        return False
    if is_proved:
        refund(budget)
    return is_proved


@lru_cache(maxsize=256)
def _begun(left: Expr, symbols: Symbols, whole_sums: bool) -> tuple[Algebra, Form, int]:
    """An algebra that has worked out one side, and the effort. A key meets many answers."""
    budget = Budget(MOST_EFFORT_FOR_A_PROOF)
    algebra = _algebra(symbols, budget, whole_sums)
    try:
        with uncharged():
            return algebra, algebra.form(left), budget.spent
    except (NoNormalForm, Undecided):
        charge(min(budget.spent, MOST_EFFORT_FOR_A_PROOF))
        raise


def proves_less(low: Expr, high: Expr, symbols: Symbols, *, is_strict: bool, whole_sums: bool = False) -> bool:
    """Whether the two are shown to differ only by terms that are plainly not negative, such as squares."""
    with attempt(symbols, whole_sums=whole_sums) as algebra:
        first, second = algebra.form(low), algebra.form(high)
        gap = algebra.subtract(second.ratio, first.ratio)
        if first.limits != second.limits:
            return False
        if gap.above and all(map(algebra.is_positive, (gap.above, *gap.below))):
            return True
        terms = [term for term in (*terms_of(high), *map(negate, terms_of(low))) if signs_of(term) <= NOT_NEGATIVE]
        ratios = {place: algebra.form(term).ratio for place, term in enumerate(terms[:_MOST_DROPPED_TERMS])}
        return any(
            algebra.are_equal(gap, algebra.add(map(ratios.__getitem__, dropped)))
            for count in range(len(ratios) + 1)
            for dropped in combinations(ratios, count)
            if not is_strict or any(signs_of(terms[place]) == POSITIVE for place in dropped)
        )
    return False
