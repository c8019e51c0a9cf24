"""The checker's calls, which take a response through its three steps: read, compare, explain."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from sympy import Expr, S

from exercises.checker.budget import Budget, Spent, Undecided, larger_budget, one_answer, refund
from exercises.checker.compare.comparison import Comparison
from exercises.checker.compare.entries import Place, paired, wrong_places
from exercises.checker.compare.equations import is_transcendental, mismatch
from exercises.checker.compare.expressions import counterexample
from exercises.checker.compare.numbers import is_close, value_of
from exercises.checker.compare.proof import proves_freely
from exercises.checker.compare.sets import is_member, merged, same_set
from exercises.checker.explain import Feedback
from exercises.checker.explain.equations import explain_equation
from exercises.checker.explain.expressions import explain_expression
from exercises.checker.explain.matrices import array_slip, explain_entries, explain_shape, explain_size
from exercises.checker.explain.numbers import explain_number, explain_set
from exercises.checker.read import Answer, Formula, Kind, fits, read, refuse_stray_array
from exercises.checker.read.forms import form_fault
from exercises.checker.read.latex import latex
from exercises.checker.spec import Spec, notation_of
from exercises.checker.wording import InvalidAnswer
from exercises.maths.arrays import NUMBER, shape_of
from exercises.verdicts import Verdict


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    read_as: str = ""  # LaTeX
    message: str = ""  # Markdown
    revealed: str = ""  # Markdown that holds values of the key, so it waits for the solution
    wrong: tuple[Place, ...] | None = None  # the entries of a written-out answer that differ, if the shapes agree
    proved: bool = False  # whether a `correct` expression rests on the normal form, and not on a search


@dataclass(frozen=True)
class Reading:
    read_as: str = ""
    message: str = ""


def check(spec: Spec, response: str) -> Result:
    """The verdict on a response, with feedback. It never raises, whatever the response."""
    read_as, explain, wrong = "", None, None
    try:
        with _FAULTS_AS_INVALID, one_answer():
            answer = spec.read(response)
            read_as = latex(answer.tree)
            if fault := form_fault(answer.tree, spec.form):
                return Result(Verdict.INVALID, read_as, fault)
            if spec.kind is Kind.EXPRESSION and proves_freely(spec.key_for(answer), answer.value, spec.symbols):
                return Result(Verdict.CORRECT, read_as, proved=True)
            wrong, explain = _by_entries(spec, answer) if spec.kind is Kind.MATRIX else (None, _explainer(spec, answer))
            message, revealed = explain() if explain else Feedback("")
            return Result(Verdict.INCORRECT if explain else Verdict.CORRECT, read_as, message, revealed, wrong=wrong)
    except InvalidAnswer as error:
        if explain:  # the verdict is sure, and only its explanation is past a limit
            return Result(Verdict.INCORRECT, read_as, "That is not right.", wrong=wrong)
        return Result(Verdict.INVALID, read_as, str(error))


def matches(spec: Spec, response: Formula) -> bool:
    """Whether the response is the key, in whatever form."""
    try:
        with _FAULTS_AS_INVALID, one_answer():
            answer = spec.read(response)
            if spec.kind is Kind.MATRIX:
                return _by_entries(spec, answer)[1] is None
            return _explainer(spec, answer, tries_proof=True) is None
    except InvalidAnswer:
        return False


def preview(fields: Mapping[str, Any], response: str) -> Reading:
    """How a response is read. It never looks at a key."""
    kind, symbols, form = notation_of(fields)
    try:
        with _FAULTS_AS_INVALID, one_answer():
            answer = read(response, kind, symbols)
            if kind is Kind.EXPRESSION:
                refuse_stray_array(answer, symbols)
            return Reading(latex(answer.tree), form_fault(answer.tree, form))
    except InvalidAnswer as error:
        return Reading(message=str(error))


class _FaultsAsInvalid:
    """A fault of ours is logged, and costs the student no attempt."""

    def __enter__(self) -> None: ...

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Spent):
            raise Undecided from None
        if isinstance(error, Exception) and not isinstance(error, InvalidAnswer):
            logging.getLogger(__name__).error("The checker failed on an answer", exc_info=error)
            raise Undecided("the checker failed on it") from error


_FAULTS_AS_INVALID = _FaultsAsInvalid()


def _explainer(spec: Spec, answer: Answer, *, tries_proof: bool = False) -> Callable[[], Feedback] | None:
    """Compares the answer with the key. Gives `None` if it is right, and otherwise a call that says why not."""
    key = spec.right_answer
    if spec.kind is Kind.NUMBER:
        value_of(answer.value)  # raises if it has none
        if is_close(answer.value, key.value, spec.places):
            return None
        return partial(explain_number, answer.value, key.value, spec.places, answer.tree)
    if spec.kind is Kind.SET:
        mine, right, any_one = merged(answer.spans), merged(key.spans), spec.match == "any"
        if same_set(answer.spans, key.spans, spec.places) or (
            any_one and len(mine) == 1 and is_member(mine[0], right, spec.places)
        ):
            return None
        return partial(explain_set, mine, right, spec.places, answer.tree, any_one=any_one)
    value = spec.key_for(answer)
    if answer.value == value:
        return None
    seed = ascii((key.source, answer.source))
    slip = partial(
        array_slip, answer.tree, answer.value, lambda tree: spec.read(tree).value, partial(_is_key, spec, seed, value)
    )
    if shape_of(answer.value) != shape_of(value) and value is not S.Zero:
        if shape_of(value) == NUMBER:
            refuse_stray_array(answer, spec.symbols)
        return lambda: explain_shape(answer.value, value, spec.called, slip())
    budget = larger_budget() if spec.kind is Kind.EQUATION and is_transcendental(key.value) else Budget()
    comparison = Comparison(value, answer.value, spec.symbols, seed, budget)
    if spec.kind is Kind.EQUATION:
        if fault := mismatch(comparison):
            return partial(explain_equation, comparison, fault, spec.size)
    elif found := counterexample(comparison, off_data=spec.off_data, tries_proof=tries_proof):
        return partial(
            explain_expression, comparison, found, answer.tree, spec.size, off_data=spec.off_data, array_slip=slip
        )
    refund(budget)  # matches are few, and follow-through must not lose its credit for confirming each link
    return None


def _by_entries(spec: Spec, answer: Answer) -> tuple[tuple[Place, ...] | None, Callable[[], Feedback] | None]:
    """For a written-out answer: the entries that differ if the shapes agree, and what `_explainer` gives."""
    mine, key, seed = answer.value, spec.right_answer.value, ascii((spec.key, answer.source))
    is_key = partial(_is_key, spec, seed, key)
    if not all(size.is_Integer for size in shape_of(mine)):
        raise InvalidAnswer("Write the entries out, as in `[[1, 2], [3, 4]]`.")
    if not fits(shape_of(mine), shape_of(key), spec.kind):
        return None, partial(explain_size, mine, key, is_key)
    wrong = wrong_places(mine, key, partial(_are_equal, spec, seed))
    explain = partial(
        explain_entries, mine, key, wrong, is_key, answer.tree, spec.places, of_numbers=spec.is_of_numbers
    )
    return wrong, explain if wrong else None


def _is_key(spec: Spec, seed: str, key: Expr, value: Expr) -> bool:
    if not fits(shape_of(value), shape_of(key), spec.kind):
        return False
    if spec.kind is Kind.MATRIX:
        return all(_are_equal(spec, seed, mine, right) for _, mine, right in paired(value, key))
    return _are_equal(spec, seed, value, key)


def _are_equal(spec: Spec, seed: str, mine: Expr, right: Expr) -> bool:
    if spec.is_of_numbers:
        return is_close(mine, right, spec.places)
    if mine == right:
        return True
    comparison = Comparison(right, mine, spec.symbols, seed)
    if counterexample(comparison, off_data=spec.off_data, tries_proof=True):
        return False
    refund(comparison.budget)
    return True
