"""Counts work rather than time, so that the same text always gets the same verdict.

A unit is about one operation on small numbers, and takes a microsecond or so.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from exercises.checker.wording import InvalidAnswer

MOST_EFFORT, MOST_EFFORT_FOR_A_HARD_KEY = 110_000, 330_000  # for one comparison
MOST_FOR_AN_ANSWER = 160_000  # with reading it, explaining it, and trying follow-through and named mistakes


@dataclass
class _Allowance:
    left: int
    paid_for: set[Hashable] = field(default_factory=set)


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


class Undecided(InvalidAnswer):
    def __init__(self, cause: str = "it is too large or too intricate") -> None:
        super().__init__(f"This answer could not be checked: {cause}. Try a simpler form.")


class Spent(Exception):
    """Raised when all the work for one answer is used up. It is no `ValueError`, so nothing else is tried instead."""


class Budget:
    def __init__(self, effort: int = MOST_EFFORT) -> None:
        self.left = self._whole = effort

    @property
    def spent(self) -> int:
        return self._whole - self.left

    def spend(self, effort: int) -> None:
        left = self.left
        self.left = left - effort
        if effort > left:
            charge(max(left, 0))  # work that is refused is not done
            raise Undecided
        charge(effort)


def charge(effort: int) -> None:
    """Charges work to the answer that is being marked, if there is one."""
    if allowance := _allowance.get():
        allowance.left -= effort
        if allowance.left < 0:
            raise Spent


def charge_once(result: Hashable, effort: int) -> None:
    """Charges for a cached result. Each answer pays, cached or not, or a verdict would depend on the cache."""
    if allowance := _allowance.get():
        charge(0 if result in allowance.paid_for else effort)
        allowance.paid_for.add(result)


def larger_budget() -> Budget:
    """A budget for a key that takes much work to meet in any form. The answer's limit rises by as much, once."""
    charge_once(larger_budget, MOST_EFFORT - MOST_EFFORT_FOR_A_HARD_KEY)
    return Budget(MOST_EFFORT_FOR_A_HARD_KEY)


def refund(budget: Budget) -> None:
    charge(-budget.spent)


class _ChargedTo:
    """Charges the work inside to an allowance. An answer enters dozens, and `contextmanager` is three times slower."""

    def __init__(self, allowance: _Allowance | None) -> None:
        self._allowance = allowance

    def __enter__(self) -> None:
        self._token = _allowance.set(self._allowance)

    def __exit__(self, *_: object) -> None:
        _allowance.reset(self._token)


def one_answer() -> _ChargedTo:
    """Puts all the work inside under one answer's limit."""
    return _ChargedTo(_allowance.get() or _Allowance(MOST_FOR_AN_ANSWER))


@contextmanager
def allowing(effort: int) -> Iterator[Budget]:
    """Puts the work inside under a limit of its own. The budget that it gives tells afterwards what was spent."""
    allowance, account = _Allowance(effort), Budget(effort)
    try:
        with _ChargedTo(allowance):
            yield account
    finally:
        account.left = allowance.left


def uncharged() -> _ChargedTo:
    """Charges nobody for the work inside, which makes a result that is cached."""
    return _ChargedTo(None)
