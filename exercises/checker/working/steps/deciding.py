"""Judges a step and names its slip, within a budget of its own, so that the result can be kept."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sympy import Expr

from exercises.checker.budget import Budget, Spent, Undecided, allowing
from exercises.checker.wording import InvalidAnswer
from exercises.checker.working.read.statements import Relation, Statement, sides_of
from exercises.checker.working.read.terms import Term
from exercises.checker.working.steps import chains, solutions
from exercises.checker.working.steps.equivalence import proves_equivalent
from exercises.checker.working.steps.judgement import PROVED, TURNED, Judgement
from exercises.checker.working.steps.slips import false_laws, wrong_terms
from exercises.checker.working.task import Setting
from exercises.maths.arrays import shape_of
from exercises.maths.rewriting import replaced

MOST_EFFORT_FOR_A_STEP, MOST_EFFORT_FOR_A_SLIP = 330_000, 40_000

Line = Term | Statement


class Outcome(NamedTuple):
    judgement: Judgement | None
    effort: int
    doubt: str = ""  # why there is no judgement

    @property
    def holds(self) -> bool:
        return bool(self.judgement and self.judgement.holds)


@lru_cache(maxsize=2048)
def decide(setting: Setting, before: Line, sign: str, after: Line) -> Outcome:
    """`sign` is that of a chain's step, and is ignored in a solution."""
    budget, judgement, doubt = Budget(MOST_EFFORT_FOR_A_STEP), None, ""
    with allowing(2 * MOST_EFFORT_FOR_A_STEP) as judging:
        try:
            judgement = _judged(setting, before, sign, after, budget)
        except (InvalidAnswer, Spent) as error:
            doubt = str(error if isinstance(error, InvalidAnswer) else Undecided())
        except Exception:  # a fault of ours costs the student no attempt
            logging.getLogger(__name__).exception("The checker failed on a step")
            doubt = str(Undecided("the checker failed on it"))
    with allowing(MOST_EFFORT_FOR_A_SLIP) as naming, suppress(InvalidAnswer, Spent):
        if judgement and not judgement.holds:
            judgement = judgement._replace(slip=next(_slips(setting, before, sign, after), judgement.slip))
    return Outcome(judgement, judging.spent + naming.spent, doubt.replace("This answer", "This step"))


def _judged(setting: Setting, before: Line, sign: str, after: Line, budget: Budget) -> Judgement:
    if _is_proved(setting, before, sign, after):
        return PROVED
    seed = ascii([side.tree for line in (before, after) for side in sides_of(line)])
    if isinstance(before, Term) and isinstance(after, Term):
        return chains.judge(before.value, sign, after.value, setting, budget, seed)
    assert isinstance(before, Statement)
    assert isinstance(after, Statement)
    return solutions.judge(before, after, setting, budget, seed)


def _is_proved(setting: Setting, before: Line, sign: str, after: Line) -> bool:
    if isinstance(before, Statement) and isinstance(after, Statement):
        return proves_equivalent(before, after, setting)
    return chains.proves(sides_of(before)[0].value, sign, sides_of(after)[0].value, setting)


def _changed(line: Line, change: Callable[[Term], Term], signs: dict[str, str] | None = None) -> Line:
    if isinstance(line, Term):
        return change(line)
    return Statement(
        tuple(
            tuple(Relation(change(left), signs[sign] if signs else sign, change(right)) for left, sign, right in case)
            for case in line.cases
        )
    )


def are_the_same(setting: Setting, first: Line, second: Line) -> bool:
    """Whether two lines can be proved equal, or equivalent, for as little work as naming a slip may take."""
    with allowing(MOST_EFFORT_FOR_A_SLIP), suppress(InvalidAnswer, Spent):
        return _is_proved(setting, first, "=", second)
    return False


def _slips(setting: Setting, before: Line, sign: str, after: Line) -> Iterator[str]:
    def is_proved(first: Line, second: Line) -> bool:
        return _is_proved(setting, first, "=", second)

    def holds(new_sign: str, second: Line) -> bool:
        return _judged(setting, before, new_sign, second, Budget(MOST_EFFORT_FOR_A_SLIP)).holds

    def having(line: Line, changes: dict[Expr, Expr]) -> Line:
        return _changed(line, lambda side: Term(side.tree, replaced(side.value, changes)))

    old, new = ([side.value for side in sides_of(line)] for line in (before, after))
    if isinstance(after, Term) and sign != "=":
        if sign in "<>" and holds("≤" if sign == "<" else "≥", after):
            yield "not-strict"
        if holds("≥" if sign in "<≤" else "≤", after):
            yield "inequality-reversed"
    has_inequality = isinstance(after, Statement) and any(one.sign not in "=≠" for one in after.relations)
    if has_inequality and holds(sign, _changed(after, lambda side: side, TURNED)):
        yield "inequality-not-turned"
    forgetful = _changed(before, lambda side: setting.names.term(side.tree, shape_of(side.value), chain_rule=False))
    if any(side.tree.has("derivative", "applied") for side in sides_of(before)) and is_proved(forgetful, after):
        yield "lost-chain-factor"
    yield from (slip for slip, changes in false_laws(old, new) if is_proved(having(before, changes), after))
    yield from (slip for slip, changes in false_laws(new, old) if is_proved(before, having(after, changes)))
    yield from (slip for slip, changes in wrong_terms(new) if is_proved(before, having(after, changes)))
