"""Proves that two statements say the same, where each relation is a safe multiple of its partner."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from sympy import exp, log

from exercises.checker.compare.proof import attempt
from exercises.checker.read.meaning import symbol
from exercises.checker.working.read.statements import Case, Relation, Statement
from exercises.checker.working.read.terms import Term
from exercises.checker.working.steps.judgement import TURNED
from exercises.checker.working.task import Setting
from exercises.maths.normal import Algebra, Ratio
from exercises.maths.normal.ratios import Polynomial
from exercises.maths.signs import POSITIVE, signs_of

_T = TypeVar("_T")


class _Claim(NamedTuple):
    """That `polynomial`, divided by the `divisors`, is `sign` zero."""

    polynomial: Polynomial
    sign: str
    divisors: frozenset[Polynomial]  # those that may be negative, for an inequality
    conditions: frozenset[object]  # for a value


def proves_equivalent(before: Statement, after: Statement, setting: Setting) -> bool:
    if _proves(before, after, setting):
        return True
    in_logs = [Statement(tuple(tuple(map(_in_logs, case)) for case in line.cases)) for line in (before, after)]
    return [line.cases for line in in_logs] != [before.cases, after.cases] and _proves(in_logs[0], in_logs[1], setting)


def _in_logs(relation: Relation) -> Relation:
    """`h = exp(u)` as `ln(h) = u`, and likewise an inequality if `h` is positive. Its trees are left as they were."""
    left, sign, right = relation
    if type(right.value) is not exp or not (sign == "=" or signs_of(left.value) == POSITIVE):
        return relation
    return Relation(Term(left.tree, log(left.value, evaluate=False)), sign, Term(right.tree, right.value.args[0]))


def _proves(before: Statement, after: Statement, setting: Setting) -> bool:
    with attempt(setting.symbols) as algebra:
        prover = _Prover(algebra, setting)
        first, second = ([prover.claims(case) for case in statement.cases] for statement in (before, after))
        return not any(_unmatched(first, second, prover.are_same_case))
    return False


def _unmatched(first: Sequence[_T], second: Sequence[_T], match: Callable[[_T, _T], bool]) -> tuple[list[_T], list[_T]]:
    """Those of each that match none of the other."""
    pairs = [(a, b) for a in range(len(first)) for b in range(len(second)) if match(first[a], second[b])]
    return (
        [one for place, one in enumerate(first) if all(a != place for a, _ in pairs)],
        [one for place, one in enumerate(second) if all(b != place for _, b in pairs)],
    )


class _Prover:
    def __init__(self, algebra: Algebra, setting: Setting) -> None:
        self._algebra, domains = algebra, dict(setting.symbols)
        self._unknowns = [algebra.form(symbol(name, domains[name])).ratio.above for name in setting.unknowns]

    def claims(self, case: Case) -> list[_Claim]:
        return list(map(self._claim, case))

    def _claim(self, relation: Relation) -> _Claim:
        algebra = self._algebra
        ratio, limits, poles = algebra.form(relation.gap)
        above, below = algebra.reduced(ratio)
        unsigned = [factor for factor, power in below.items() if power % 2 and not algebra.is_positive(factor)]
        return _Claim(above, relation.sign, frozenset(() if relation.sign in "=≠" else unsigned), limits | poles)

    def are_same_case(self, first: list[_Claim], second: list[_Claim]) -> bool:
        left, right = _unmatched(first, second, self._are_same)
        if left and right:  # an equation that both keep may have been used in the others
            for kept in [claim for claim in first if claim.sign == "=" and claim not in left]:
                left, right = ([self._using(kept, claim) for claim in claims] for claims in (left, right))
                left, right = _unmatched(left, right, self._are_same)
        return not (left or right)

    def _using(self, kept: _Claim, claim: _Claim) -> _Claim:
        """The equation with an unknown put in from `kept`."""
        algebra = self._algebra
        for unknown in self._unknowns if claim.sign == "=" else ():
            if kept.polynomial.degree(unknown) == 1 and self._is_never_zero(kept.polynomial.coeff_wrt(unknown, 1)):
                degree = max(1, claim.polynomial.degree(unknown))
                algebra.spend(4 * len(claim.polynomial) * len(kept.polynomial) ** min(degree, 20) * degree)
                return claim._replace(polynomial=claim.polynomial.prem(kept.polynomial, unknown))
        return claim

    def _is_never_zero(self, polynomial: Polynomial) -> bool:
        factors = self._algebra.split(Ratio(polynomial))[1]
        return all(self._algebra.is_positive(factor) or factor in self._algebra.spreads for factor in factors)

    def _are_same(self, first: _Claim, second: _Claim) -> bool:
        algebra = self._algebra
        if (first.conditions ^ second.conditions) - algebra.spreads or first.divisors != second.divisors:
            return False
        if not (first.polynomial and second.polynomial):
            return bool(first.polynomial == second.polynomial and first.sign == second.sign)
        small, large = sorted((first.polynomial, second.polynomial), key=len)
        (number, factors), (other_number, others) = (algebra.split(Ratio(each)) for each in (small, large))
        if first.sign != (second.sign if number * other_number > 0 else TURNED[second.sign]):
            return False
        extra = [factor for factor, _ in factors.items() ^ others.items() if not algebra.is_positive(factor)]
        return all(factor in algebra.spreads and first.sign in "=≠" for factor in extra)
