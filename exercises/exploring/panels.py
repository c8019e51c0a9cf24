"""What each loss makes of the readings, in words and pictures, and the table that judges each fit by every loss."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from exercises.exploring.curves import loss_figure
from exercises.exploring.losses import Loss
from exercises.exploring.pictures import fit_figure, label, risk_figure
from exercises.exploring.surface import Surface, floats
from exercises.exploring.wording import brief, describe_best
from exercises.figures import Figure
from exercises.solver import Minimum, Step, describe_number, working
from exercises.solver.minimum import Parameters

_MOST_LISTED = 6


class Solved(NamedTuple):
    loss: Loss
    surface: Surface
    minimum: Minimum
    doubt: str = ""  # why the minimum is not proven
    is_pending: bool = False  # the solver has yet to be asked


class Fit(NamedTuple):
    best: str
    ties: list[str]
    unlisted: int
    risk: str
    figures: list[Figure]
    steps: list[Step]


class Panel(NamedTuple):
    """A fit, or the reason why there is none."""

    title: str
    formula: str
    graph: Figure | None
    fit: Fit | None
    caution: str  # in Markdown
    is_pending: bool

    @classmethod
    def failing(cls, title: str, loss: Loss | None, surface: Surface | None, why: str, is_pending: bool) -> "Panel":
        graph = loss_figure(surface, None) if surface else None
        return cls(title, loss.latex if loss else "", graph, None, why, is_pending)


class Score(NamedTuple):
    risk: str
    is_least: bool


class Row(NamedTuple):
    """One loss's best fit, judged by every loss."""

    title: str
    fit: str
    scores: list[Score]


def panel_of(solved: Solved, headings: Mapping[str, str], reach: Sequence[Fraction]) -> Panel:
    loss, surface, minimum, doubt, is_pending = solved
    problem = surface.problem
    best, ties = (label(problem, minimum.best[0], 5), []) if doubt else describe_best(problem, minimum, _MOST_LISTED)
    drawn = {label(problem, fit, 4): fit for fit in (minimum.best[0], minimum.best[-1])}
    fit = Fit(
        best,
        ties,
        unlisted=len(minimum.best) - len(ties) if ties else 0,
        risk=f"about {brief(minimum.risk, 5)}" if doubt else describe_number(minimum.risk),
        figures=[
            fit_figure(problem, drawn, headings.get("x", "x"), headings["y"]),
            risk_figure(problem, minimum, surface.risk, reach),
        ],
        steps=working(problem, minimum) if problem.named_loss else [],
    )
    return Panel(loss.title, loss.latex, loss_figure(surface, floats(minimum.best[0])), fit, doubt, is_pending)


def table_of(solved: Sequence[Solved]) -> list[Row]:
    rows = []
    for own in solved:
        fit = own.minimum.best[0]
        scores = [Score(brief(own.minimum.risk, 5), True) if each is own else _score(each, fit) for each in solved]
        rows.append(Row(own.loss.title, label(own.surface.problem, fit, 4).replace(", ", ",\n"), scores))
    return rows


def _score(judge: Solved, fit: Parameters) -> Score:
    if judge.surface.problem.named_loss:
        risk = judge.surface.problem.risk(*fit)
        return Score(brief(risk, 5), risk == judge.minimum.risk)
    if math.isnan(near := float(judge.surface.risk(floats(fit)))):
        return Score("no value", False)
    return Score(brief(Fraction(near), 5), math.isclose(near, judge.minimum.risk, rel_tol=1e-12))
