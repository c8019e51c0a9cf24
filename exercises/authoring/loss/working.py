"""The open-ended work on a loss, done in the solver's own process. Its result is plain data, to be stored."""

import re
from fractions import Fraction
from typing import TypedDict

from exercises.authoring.faults import Fault, at
from exercises.authoring.loss.formulas import formula_parts, is_smooth, symbol
from exercises.authoring.loss.subject import Dataset, Subject
from exercises.authoring.template.scope import Scope
from exercises.checker import preview
from exercises.checker.read import Kind, read_tree
from exercises.checker.read.latex import latex
from exercises.checker.read.vocabulary import symbols_of
from exercises.families.shared.draw import USUAL_LEVEL, Draw
from exercises.families.shared.writing import paragraphs
from exercises.questions.model import Part
from exercises.solver import Derivation, Minimum, Rounded, Step, derive, write_number
from exercises.solver.formula import minima

SECONDS_A_BATCH = 4
POOL, CROSS_CHECKS, FIRST_BATCH = 200, 6, 6


class Solved(TypedDict):
    best: list[list[str]]  # a number with a decimal point is rounded
    flat: bool
    risk: str


class Working(TypedDict):
    parts: list[Part]
    solution: str
    domain: str
    closed_form: dict[str, str]  # empty unless it gives each student's values
    provided: list[str]
    note: str  # for the author, where there is no closed form
    solved: list[Solved | None]  # for the first datasets of the pool; None where one makes no question


def start_working(subject: Subject) -> Working:
    """Works out enough of a loss to preview it. Raises a `Fault` if it makes no question."""
    domain = subject.domain()
    with at("loss"):
        derivation = derive(subject.model, subject.loss, subject.sought, subject.series)
        working: Working = {
            "parts": list(formula_parts(subject, derivation, domain)),
            "solution": _solution(subject, derivation),
            "domain": domain,
            "closed_form": derivation.closed_form if is_smooth(subject, derivation) else {},
            "provided": derivation.provided.split(" and ") if derivation.provided else [],
            "note": "" if derivation.closed_form else derivation.steps[-1].words,
            "solved": [],
        }
    return working if working["closed_form"] else extend_working(subject, working, FIRST_BATCH)


def is_complete(working: Working) -> bool:
    return len(working["solved"]) >= (CROSS_CHECKS if working["closed_form"] else POOL)


def extend_working(subject: Subject, working: Working, most: int = POOL) -> Working:
    """Solves more of the pool of datasets. Beside a closed form, the answers serve only to check it."""
    places = range(len(working["solved"]), CROSS_CHECKS if working["closed_form"] else POOL)[:most]
    datasets = [pooled(subject, place) for place in places]
    with at("loss"):
        found = minima(list(map(subject.problem, datasets)), SECONDS_A_BATCH)
    solved = [*working["solved"], *(_stored(subject, lowest) for lowest in found)]
    if working["closed_form"]:
        for dataset, lowest in zip(datasets, found, strict=False):
            _cross_check(working, dataset, lowest)
    elif len(solved) >= FIRST_BATCH and solved.count(None) > 0.8 * len(solved):
        causes = [str(each) for each in found if isinstance(each, ValueError)] or ["Several lines are best."]
        may_be_positive = subject.model != "line" and not subject.positive and subject.series["y"] == "positive-data"
        advice = " If the prediction must be positive, seek only a positive value." if may_be_positive else ""
        raise Fault(f"On most datasets this loss makes no question. {causes[0]}{advice}", "loss")
    return {**working, "solved": solved}


def pooled(subject: Subject, place: int) -> Dataset:
    return subject.dataset(Draw(place, USUAL_LEVEL, {}, {}))


def minimum_of(solved: Solved) -> Minimum:
    def number(text: str) -> Fraction:
        return Rounded(text) if "." in text else Fraction(text)

    return Minimum(tuple(tuple(map(number, best)) for best in solved["best"]), solved["flat"], number(solved["risk"]))


def by_closed_form(working: Working, scope: Scope) -> tuple[Fraction, ...]:
    """The parameters that the closed form gives. Raises a `ValueError` for data on which it does not hold."""
    if not all(map(scope.holds, working["provided"])):
        raise ValueError(f"The closed form needs {' and '.join(working['provided'])}.")
    return tuple(map(scope.number, working["closed_form"].values()))


def _cross_check(working: Working, dataset: Dataset, lowest: Minimum | ValueError) -> None:
    try:
        best = by_closed_form(working, Scope(dataset))
    except ValueError:
        return  # no student is given such data
    if isinstance(lowest, Minimum):
        pairs = [(ours, theirs) for found in lowest.best for ours, theirs in zip(best, found, strict=True)]
        if any(abs(ours - theirs) > 1e-9 * (1 + abs(theirs)) for ours, theirs in pairs):
            readings = ", ".join(map(str, dataset["y"]))
            raise Fault(f"The closed form and the solver disagree for y = {readings}, so neither is trusted.", "loss")


def _stored(subject: Subject, lowest: Minimum | ValueError) -> Solved | None:
    if isinstance(lowest, ValueError) or (subject.model == "line" and len(lowest.best) > 1):
        return None
    best = [[write_number(value) for value in parameters] for parameters in lowest.best]
    return {"best": best, "flat": lowest.flat, "risk": write_number(lowest.risk)}


def _solution(subject: Subject, derivation: Derivation) -> str:
    first, *others = derivation.steps if derivation.closed_form else derivation.steps[:-1]
    steps = [first._replace(formula=f"1/n sum({subject.term()})"), *others]
    needs = [f"${_as_latex(subject, each)}$" for each in derivation.provided.split(" and ") if each]
    proviso = f"All this needs {' and '.join(needs)}, which your readings meet." if needs else ""
    return paragraphs(*(_written(subject, step) for step in steps), proviso)


def _as_latex(subject: Subject, condition: str) -> str:
    return latex(read_tree(condition, Kind.EQUATION, symbols_of(subject.series)))


def _written(subject: Subject, step: Step) -> str:
    words = re.sub(r"R'\([hw]\)|∂R/∂w\d|\b(?:[hn]|w\d?)\b", lambda name: f"${_label(name[0])}$", step.words)
    symbols = subject.series | dict.fromkeys([*subject.parameters, *(f"{name}_i" for name in subject.series)], "real")
    kind = "expression" if step.name else "equation"
    if not (read_as := preview({"kind": kind, "symbols": symbols}, step.formula).read_as):
        return words
    read_as = re.sub(r" \\cdot (?!\d|\\frac)", " ", read_as)
    return paragraphs(words, f"$${_label(step.name)} = {read_as}$$" if step.name else f"$${read_as}$$")


def _label(name: str) -> str:
    return symbol(name).replace("∂", r"\partial ").replace("²", "^2").replace("*", "^*")
