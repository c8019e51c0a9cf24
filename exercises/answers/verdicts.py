"""Read, compare, explain."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from exercises.answers.compare.equations import mismatch
from exercises.answers.compare.expressions import counterexample
from exercises.answers.compare.numbers import is_close, value_of
from exercises.answers.compare.sets import is_member, merged, same_set
from exercises.answers.compare.trial import Trial
from exercises.answers.explain import Feedback
from exercises.answers.explain.equations import explain_equation
from exercises.answers.explain.expressions import explain_expression
from exercises.answers.explain.numbers import explain_number, explain_set
from exercises.answers.read import Answer, Kind, read
from exercises.answers.read.forms import form_fault
from exercises.answers.read.latex import latex
from exercises.answers.spec import Spec, notation_of
from exercises.answers.wording import InvalidAnswer


@dataclass(frozen=True)
class Result:
    verdict: Literal["correct", "incorrect", "invalid"]
    read_as: str = ""  # LaTeX
    message: str = ""  # Markdown
    revealed: str = ""  # Markdown that holds values of the key, so it waits for the solution


@dataclass(frozen=True)
class Reading:
    read_as: str = ""
    message: str = ""


def check(spec: Spec, response: str) -> Result:
    try:
        answer = spec.read(response)
    except InvalidAnswer as error:
        return Result("invalid", message=str(error))
    read_as = latex(answer.tree)
    if fault := form_fault(answer.tree, spec.form):
        return Result("invalid", read_as, fault)
    try:
        explain = _objection(spec, answer)
    except InvalidAnswer as error:
        return Result("invalid", read_as, str(error))
    if explain is None:
        return Result("correct", read_as)
    try:
        return Result("incorrect", read_as, *explain())
    except InvalidAnswer:  # the verdict is sure even where its explanation is past a limit
        return Result("incorrect", read_as, "That is not right.")


def matches(spec: Spec, response: str) -> bool:
    """Whether the response is the key, in whatever form."""
    try:
        return _objection(spec, spec.read(response)) is None
    except InvalidAnswer:
        return False


def preview(fields: Mapping[str, Any], response: str) -> Reading:
    """How a response is read. It never looks at a key."""
    kind, symbols, form = notation_of(fields)
    try:
        answer = read(response, kind, symbols)
    except InvalidAnswer as error:
        return Reading(message=str(error))
    return Reading(latex(answer.tree), form_fault(answer.tree, form))


def _objection(spec: Spec, answer: Answer) -> Callable[[], Feedback] | None:
    """`None` if the answer is right, and otherwise a way to say why not."""
    key = spec.read(spec.key)
    if spec.kind is Kind.NUMBER:
        value_of(answer.value)
        if is_close(answer.value, key.value, spec.places):
            return None
        return partial(explain_number, answer.value, key.value, spec.places, answer.tree)
    if spec.kind is Kind.SET:
        mine, right, any_one = merged(answer.spans), merged(key.spans), spec.match == "any"
        if same_set(mine, right, spec.places) or (
            any_one and len(mine) == 1 and is_member(mine[0], right, spec.places)
        ):
            return None
        return partial(explain_set, mine, right, spec.places, answer.tree, any_one=any_one)
    if answer.value == key.value:
        return None
    trial = Trial(key.value, answer.value, spec.symbols, seed=ascii((key.text, answer.text)))
    if spec.kind is Kind.EQUATION:
        fault = mismatch(trial)
        return None if fault is None else partial(explain_equation, trial, fault)
    found = counterexample(trial, off_data=spec.off_data)
    return None if found is None else partial(explain_expression, trial, found, answer.tree, off_data=spec.off_data)
