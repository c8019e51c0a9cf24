"""The picture that `--plot` writes: the fit beside its risk curve."""

import math
from fractions import Fraction
from pathlib import Path

from exercises.exploring.pictures import SAMPLES, fit_figure, label, risk_figure
from exercises.figures import Figure, to_svg
from exercises.solver import Minimum, Problem, formula

_MOST_EVALUATIONS, _FEWEST_SAMPLES = 1_000_000, 12
_FORMULA_COST = 100  # evaluations of a named loss
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN = 500, 400, 15


def write_plot(problem: Problem, minimum: Minimum, path: Path) -> None:
    if path.suffix.lower() != ".svg":
        raise ValueError("The plot is an SVG picture, so its name should end in .svg.")
    try:
        fits = {f"best: {label(problem, best)}": best for best in (minimum.best[0], minimum.best[-1])}
        panels = [to_svg(fit_figure(problem, fits)), to_svg(_risk_figure(problem, minimum))]
    except OverflowError:
        raise ValueError("The values are too large to plot.") from None
    placed = "".join(
        f'<svg x="{index * _PANEL_WIDTH + _MARGIN}" width="{_PANEL_WIDTH - 2 * _MARGIN}" height="{_PANEL_HEIGHT}">'
        f"{panel}</svg>"
        for index, panel in enumerate(panels)
    )
    path.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * _PANEL_WIDTH} {_PANEL_HEIGHT}">'
        f'<rect width="100%" height="100%" fill="white"/>{placed}</svg>\n',
        encoding="utf-8",
    )


def _risk_figure(problem: Problem, minimum: Minimum) -> Figure:
    def risks(fits: list[tuple[Fraction, ...]]) -> list[Fraction | float]:
        found = [problem.risk(*fit) for fit in fits] if problem.named_loss else formula.risks(problem, fits)
        return [math.nan if risk is None else risk for risk in found]

    affordable = _MOST_EVALUATIONS // len(problem.y) // (1 if problem.named_loss else _FORMULA_COST)
    return risk_figure(problem, minimum, risks, steps=max(min(SAMPLES, affordable), _FEWEST_SAMPLES))
