"""The picture that `--plot` writes: the fit beside its risk curve."""

import math
from fractions import Fraction
from pathlib import Path

from exercises.figures import Figure, curve, dot_plot, scatter, to_svg
from exercises.risk import Minimum, Problem, formula, mean

_MOST_DOTS = 400
_MOST_BARS = 40
_SAMPLES = 120
_MOST_EVALUATIONS = 1_000_000  # of a named loss; a formula is a hundred times slower
_FEWEST_SAMPLES = 12
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN = 500, 400, 15


def write_plot(problem: Problem, minimum: Minimum, path: Path) -> None:
    if path.suffix.lower() != ".svg":
        raise ValueError("The plot is an SVG picture, so its name should end in .svg.")
    try:
        panels = [to_svg(_data(problem, minimum)), to_svg(_risk(problem, minimum))]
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


def _data(problem: Problem, minimum: Minimum) -> Figure:
    stride = math.ceil(len(problem.y) / _MOST_DOTS)
    x, y = problem.feature[::stride], problem.y[::stride]
    thinned = f" (1 reading in {stride})" if stride > 1 else ""
    shown = list(dict.fromkeys((minimum.best[0], minimum.best[-1])))
    if problem.model == "constant":
        figure = dot_plot(y, f"y{thinned}")
        figure["marks"] = [{"label": _label(problem, best), "x": float(best[0])} for best in shown]
        return figure
    figure = scatter(x, y, f"x{thinned}", "y")
    reached = [*x, Fraction(0)] if problem.model == "origin" else x
    ends = min(reached), max(reached)
    figure["curves"] = [
        curve(_label(problem, best), [(end, sum(best[:-1]) + best[-1] * end) for end in ends]) for best in shown
    ]
    if len(problem.y) <= _MOST_BARS:
        rows = zip(x, y, problem.predictions(*shown[0]), strict=True)
        figure["bars"] = [[(float(at), float(top)), (float(at), float(foot))] for at, top, foot in rows]
    return figure


def _risk(problem: Problem, minimum: Minimum) -> Figure:
    """Against the last parameter. A line turns about its point above the mean of x."""
    *intercept, slope = minimum.best[0]
    pivot = mean(problem.feature) if intercept else Fraction(0)
    values = _samples(problem, minimum, pivot)
    fits = [(*(w0 + (slope - value) * pivot for w0 in intercept), value) for value in values]
    risks = [problem.risk(*fit) for fit in fits] if problem.named_loss else formula.risks(problem, fits)
    points = [(value, risk) for value, risk in zip(values, risks, strict=True) if risk is not None]
    # Near a pole the risk would dwarf the part that matters.
    usual = sorted(risk - minimum.risk for _, risk in points)[len(points) * 2 // 3]
    name = problem.parameter_names[-1]
    return {
        "description": f"The risk against {name}. It is least, {float(minimum.risk):.6g}, at {float(slope):.6g}.",
        "x_label": f"{name}, turning the line about x = {float(pivot):.6g}" if intercept else name,
        "y_label": "risk",
        "curves": [
            curve(
                f"risk, least {float(minimum.risk):.6g}",
                [(value, risk) for value, risk in points if not usual or risk - minimum.risk <= 8 * usual],
            )
        ],
        "points": [(float(best[-1]), float(minimum.risk)) for best in minimum.best if tuple(best) in fits],
    }


def _samples(problem: Problem, minimum: Minimum, pivot: Fraction) -> list[Fraction]:
    """Even steps across the values at which the fit meets a reading, and those values themselves if they are few."""
    first, best = minimum.best[0], [parameters[-1] for parameters in minimum.best]
    pairs = zip(problem.feature, problem.residuals(*first), strict=True)
    kinks = sorted(first[-1] + e / (x - pivot) for x, e in pairs if x != pivot)
    trim = len(kinks) // 10
    low, high = min(kinks[trim], *best), max(kinks[-1 - trim], *best)
    margin = (high - low) / 4 or abs(low) / 2 or 1
    affordable = _MOST_EVALUATIONS // len(problem.y) // (1 if problem.named_loss else 100)
    steps = max(min(_SAMPLES, affordable), _FEWEST_SAMPLES)
    values = {low - margin + (high - low + 2 * margin) * Fraction(step, steps) for step in range(steps + 1)}
    values |= {*best[:_MOST_BARS], *(k for k in kinks if len(kinks) <= _MOST_BARS and low - margin < k < high + margin)}
    return sorted(value for value in values if value > 0 or problem.domain == "real")


def _label(problem: Problem, parameters: tuple[Fraction, ...]) -> str:
    pairs = zip(problem.parameter_names, parameters, strict=True)
    return "best: " + ", ".join(f"{name} = {float(value):.6g}" for name, value in pairs)
