"""The picture that `--plot` writes: the fit beside its risk curve."""

from pathlib import Path

from exercises.exploring.pictures import fit_figure, label, risk_figure
from exercises.figures import to_svg
from exercises.solver import Minimum, Problem

_MOST_EVALUATIONS = 1_000_000
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN = 500, 400, 15


def write_plot(problem: Problem, minimum: Minimum, path: Path) -> None:
    if path.suffix.lower() != ".svg":
        raise ValueError("The plot is an SVG picture, so its name should end in .svg.")
    try:
        fits = {f"best: {label(problem, best)}": best for best in (minimum.best[0], minimum.best[-1])}
        panels = [to_svg(fit_figure(problem, fits)), to_svg(risk_figure(problem, minimum, _MOST_EVALUATIONS))]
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
