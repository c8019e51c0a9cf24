"""Makes a step between systems of equations smaller, for those whose solutions a search could miss."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sympy import Expr, S

from exercises.checker.budget import Budget
from exercises.checker.read.domains import Domain
from exercises.checker.read.meaning import symbol
from exercises.checker.working.read.statements import Case, Relation, Statement
from exercises.checker.working.read.terms import Term
from exercises.checker.working.task import Setting
from exercises.maths.arrays import Array
from exercises.maths.derivatives import Derivative, NoDerivative
from exercises.maths.nodes import divide, negate
from exercises.maths.rewriting import replaced, walk
from exercises.maths.signs import signs_of


class Smaller(NamedTuple):
    """A step, with what has been put in for the letters that it no longer has."""

    before: Statement
    after: Statement
    known: dict[Expr, Expr]


def is_system(case: Case) -> bool:
    return sum(1 + isinstance(relation.gap, Array) for relation in case if relation.sign == "=") > 1


def without_what_is_kept(step: Smaller) -> Smaller | None:
    """Without the relations that both lines have. If what is left holds, so does the step."""
    if len(step.before.cases) != 1 or len(step.after.cases) != 1:
        return None
    lines = [{(one.sign, one.gap): one for one in line.relations} for line in (step.before, step.after)]
    kept = lines[0].keys() & lines[1].keys()
    before, after = (Statement((tuple(one for key, one in line.items() if key not in kept),)) for line in lines)
    return Smaller(before, after, {}) if kept else None


def by_substitution(step: Smaller, setting: Setting, budget: Budget) -> Iterator[tuple[bool, Smaller | None]]:
    """For each case of either line, a step in fewer letters, which holds just if the other line includes that case.

    With it comes whether the case is of the line before. It is `None` if the case gives no letter in terms of others.
    """
    for is_before, mine, other in ((True, step.before, step.after), (False, step.after, step.before)):
        for case in mine.cases:
            if not (given := _solved(case, setting, budget)):
                yield is_before, None
                continue
            alone = (*_putting(case, given), *_in_domain(case[0].left, given))
            both = tuple(alone + _putting(each, given) for each in other.cases)
            known = {letter: replaced(value, given) for letter, value in step.known.items()} | given
            yield is_before, Smaller(Statement((alone,)), Statement(both), known)


def _solved(case: Case, setting: Setting, budget: Budget) -> dict[Expr, Expr]:
    """A letter and its value, from an equation in which it is multiplied by what cannot be zero."""
    assumed = {node for relation in setting.assumptions for node in walk(relation.gap)}
    letters = [symbol(name, domain) for name, domain in setting.symbols if domain in (Domain.REAL, Domain.POSITIVE)]
    for gap in [relation.gap for relation in case if relation.sign == "=" and not isinstance(relation.gap, Array)]:
        for letter in [letter for letter in letters if letter not in assumed]:
            with suppress(NoDerivative):
                slope = Derivative(letter, budget.spend).of(gap)
                if signs_of(slope) in ({1}, {-1}) and letter not in walk(slope):
                    return {letter: negate(divide(replaced(gap, {letter: S.Zero}), slope))}
    return {}


def _putting(case: Case, given: dict[Expr, Expr]) -> Case:
    def changed(side: Term) -> Term:
        return side._replace(value=replaced(side.value, given))

    return tuple(Relation(changed(left), sign, changed(right)) for left, sign, right in case)


def _in_domain(like: Term, given: dict[Expr, Expr]) -> list[Relation]:
    zero = like._replace(value=S.Zero)
    return [Relation(like._replace(value=value), ">", zero) for letter, value in given.items() if letter.is_positive]
