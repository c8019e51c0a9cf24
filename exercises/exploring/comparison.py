"""One model fitted to the same readings under several named losses, within a bounded amount of work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from exercises.exploring.pictures import fit_figure, label, risk_figure
from exercises.exploring.wording import brief, describe_best
from exercises.figures import Figure
from exercises.maths.numbers import short_decimal
from exercises.solver import Minimum, Problem, Step, describe_number, minimise, time_limit, working
from exercises.solver.losses import SETTINGS, Power
from exercises.solver.minimum import check_size

LOSSES = {
    "squared": ("Squared", "e^2"),
    "absolute": ("Absolute", "|e|"),
    "huber": ("Huber", r"\tfrac12 e^2 \text{ within } \delta, \text{ then straight}"),
    "pinball": ("Pinball", r"\max(\tau e, (\tau - 1) e)"),
    "lp": ("Power", "|e|^p"),
    "max": ("Largest miss", r"\max_i |e_i|"),
    "zero-one": ("Zero–one", r"[e \ne 0]"),
}
SYMBOLS = {"p": "p", "tau": "τ", "delta": "δ"}
_EVALUATIONS = 12_000  # of a loss, for one risk curve
_SECONDS = 2  # for each of the two searches whose length depends on the values: Huber and power loss
_MOST_LISTED = 6


class Fit(NamedTuple):
    best: str
    ties: list[str]
    unlisted: int
    risk: str
    figures: list[Figure]
    steps: list[Step]


@dataclass(frozen=True)
class Panel:
    """What one loss makes of the readings: a fit, or the reason why there is none."""

    title: str
    formula: str
    fit: Fit | None = None
    failure: str = ""


class Score(NamedTuple):
    risk: str
    is_least: bool


class Row(NamedTuple):
    """One loss's best fit, judged by every loss."""

    title: str
    fit: str
    scores: list[Score]


class Comparison(NamedTuple):
    panels: list[Panel]
    together: Figure | None
    table: list[Row]


_Solved = dict[str, tuple[Problem, Minimum]]


def compare(
    model: str,
    losses: Sequence[str],
    settings: Mapping[str, Fraction],
    columns: Mapping[str, Sequence[Fraction]],
    headings: Mapping[str, str],
) -> Comparison:
    given: dict[str, Any] = {**columns, **settings}
    titles = {loss: _title(loss, settings) for loss in losses}
    solved: _Solved = {}
    failures = {}
    for loss, title in titles.items():
        try:
            problem = Problem(model, loss, **given)
            _check_cost(problem)
            with time_limit(_SECONDS):
                solved[title] = problem, minimise(problem)
        except ValueError as error:
            failures[title] = str(error)
    axes = headings.get("x", "x"), headings["y"]
    firsts = {title: minimum.best[0] for title, (_, minimum) in solved.items()}
    reach = [first[-1] for first in firsts.values()]
    fits = {title: _fit(problem, minimum, axes, reach) for title, (problem, minimum) in solved.items()}
    panels = [Panel(title, LOSSES[loss][1], fits.get(title), failures.get(title, "")) for loss, title in titles.items()]
    if len(solved) < 2:
        return Comparison(panels, None, [])
    problem, _ = next(iter(solved.values()))
    return Comparison(panels, fit_figure(problem, firsts, *axes, residuals=False), _table(solved))


def _title(loss: str, settings: Mapping[str, Fraction]) -> str:
    name, setting = LOSSES[loss][0], SETTINGS.get(loss)
    return f"{name}, {SYMBOLS[setting]} = {short_decimal(settings[setting], 4)}" if setting else name


def _check_cost(problem: Problem) -> None:
    """Refuses too many readings for a method that tries every fit through one, or for a line two."""
    is_line = problem.model == "line"
    if problem.loss == "zero-one" and is_line:
        check_size(len(problem.y), 100, "a line under this loss")
    if isinstance(problem.named_loss, Power) and problem.named_loss.p < 1:
        check_size(len(problem.y), 40 if is_line else 200, "this model with p below 1")


def _fit(problem: Problem, minimum: Minimum, axes: tuple[str, str], reach: Sequence[Fraction]) -> Fit:
    best, ties = describe_best(problem, minimum, _MOST_LISTED)
    drawn = {label(problem, fit, 4): fit for fit in (minimum.best[0], minimum.best[-1])}
    return Fit(
        best,
        ties,
        unlisted=len(minimum.best) - len(ties) if ties else 0,
        risk=describe_number(minimum.risk),
        figures=[fit_figure(problem, drawn, *axes), risk_figure(problem, minimum, _EVALUATIONS, reach)],
        steps=working(problem, minimum),
    )


def _table(solved: _Solved) -> list[Row]:
    rows = []
    for title, (own, found) in solved.items():
        risks = [(problem.risk(*found.best[0]), minimum.risk) for problem, minimum in solved.values()]
        scores = [Score(brief(risk, 5), risk == least) for risk, least in risks]
        rows.append(Row(title, label(own, found.best[0], 4), scores))
    return rows
