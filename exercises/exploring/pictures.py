"""Fits among their readings, and the risk around a minimum."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from exercises.exploring.wording import equals
from exercises.figures import Figure, curve, dot_plot, scatter
from exercises.solver import Minimum, Problem, mean
from exercises.solver.minimum import Parameters

_MOST_DOTS = 500
_FEW = 40  # so many readings can each have a bar, a kink and a mention
_BINS = 24
SAMPLES = 120

Risks = Callable[[Any], Iterable[Any]]  # of many fits: a number for each, or NaN


def label(problem: Problem, parameters: Parameters, digits: int = 6) -> str:
    pairs = zip(problem.parameter_names, parameters, strict=True)
    return ", ".join(f"{name} {equals(value, digits)}" for name, value in pairs)


def fit_figure(
    problem: Problem, fits: Mapping[str, Parameters], x_label: str = "x", y_label: str = "y", residuals: bool = True
) -> Figure:
    """The readings and each fit under its name, with the first one's residuals if they are few."""
    if problem.model == "constant":
        figure = dot_plot(problem.y, y_label) if len(problem.y) <= _FEW else _histogram(problem.y, y_label)
        figure["marks"] = [{"label": name, "x": float(h)} for name, (h,) in fits.items()]
    else:
        figure = _scatter(problem, x_label, y_label)
        reached = [*problem.feature, Fraction(0)] if problem.model == "origin" else problem.feature
        ends = min(reached), max(reached)
        figure["curves"] = [
            curve(name, [(end, sum(fit[:-1]) + fit[-1] * end) for end in ends]) for name, fit in fits.items()
        ]
        if residuals and len(problem.y) <= _FEW:
            rows = zip(problem.feature, problem.y, problem.predictions(*next(iter(fits.values()))), strict=True)
            figure["bars"] = [[(float(at), float(top)), (float(at), float(foot))] for at, top, foot in rows]
    figure["description"] += "".join(f" A line marks {label(problem, fit)} ({name})." for name, fit in fits.items())
    return figure


def _scatter(problem: Problem, x_label: str, y_label: str) -> Figure:
    stride = math.ceil(len(problem.y) / _MOST_DOTS)
    x, y = problem.feature[::stride], problem.y[::stride]
    figure = scatter(x, y, x_label + f" (1 reading in {stride})" * (stride > 1), y_label)
    if len(y) > _FEW:
        figure["description"] = f"A scatter plot of {len(y)} readings: {y_label} {span(y)}, {x_label} {span(x)}."
    return figure


def _histogram(values: Sequence[Fraction], name: str) -> Figure:
    low = float(min(values))
    width = (float(max(values)) - low) / _BINS or 1
    counts = Counter(min(int((float(value) - low) / width), _BINS - 1) for value in values)
    return {
        "description": f"A histogram of {len(values):,} readings of {name}, {span(values)}.",
        "x_label": name,
        "y_label": "readings",
        "columns": [(low + at * width, low + (at + 1) * width, count) for at, count in sorted(counts.items())],
    }


def span(values: Sequence[Fraction]) -> str:
    return f"from {float(min(values)):g} to {float(max(values)):g}"


def risk_figure(
    problem: Problem, minimum: Minimum, risks: Risks, reach: Sequence[Fraction] = (), steps: int = SAMPLES
) -> Figure:
    """The risk against the last parameter, out to `reach`. A line turns about its point above the mean x."""
    *intercept, slope = minimum.best[0]
    pivot = mean(problem.feature) if intercept else Fraction(0)
    values = _samples(problem, minimum, pivot, steps, reach)
    fits = [(*(w0 + (slope - value) * pivot for w0 in intercept), value) for value in values]
    points = [(float(at), float(risk)) for at, risk in zip(values, risks(fits), strict=True) if not math.isnan(risk)]
    points = points or [(float(slope), float(minimum.risk))]
    name, least = problem.parameter_names[-1], equals(minimum.risk)
    shown = _spikes(points) if problem.loss == "zero-one" else _without_poles(points, float(minimum.risk))
    return {
        "description": f"The risk against {name}. Its lowest point has {name} {equals(slope)} and a risk {least}.",
        "x_label": f"{name}, turning the line about x {equals(pivot)}" if intercept else name,
        "y_label": "risk",
        "curves": [curve(f"least risk {least}", shown)],
        "points": [(float(best[-1]), float(minimum.risk)) for best in minimum.best[:_FEW] if best in fits],
    }


def _spikes(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """The graph of a count of misses, which is level and drops only at an exact hit."""
    level = max(risk for _, risk in points)
    return [(value, height) for value, risk in points for height in ((level, risk, level) if risk < level else [level])]


def _without_poles(points: list[tuple[float, float]], least: float) -> list[tuple[float, float]]:
    """Leaves out the points near a pole, where the risk would dwarf the part that matters."""
    usual = sorted(risk - least for _, risk in points)[len(points) * 2 // 3]
    return [(value, risk) for value, risk in points if not usual or risk - least <= 8 * usual]


def _samples(
    problem: Problem, minimum: Minimum, pivot: Fraction, steps: int, reach: Sequence[Fraction]
) -> list[Fraction]:
    """Where to plot the risk: even steps across the values that hit a reading, and those if they are few."""
    first, best = minimum.best[0], [parameters[-1] for parameters in minimum.best[:_FEW]]
    pairs = zip(problem.feature, problem.residuals(*first), strict=True)
    kinks = sorted((first[-1] + e / (x - pivot) for x, e in pairs if x != pivot), key=float)
    trim = len(kinks) // 10
    low, high = min(kinks[trim], *best, *reach), max(kinks[-1 - trim], *best, *reach)
    margin = (high - low) / 4 or abs(low) / 2 or 1
    start, stride = low - margin, Fraction(high - low + 2 * margin, steps)
    values = {start + stride * step for step in range(steps + 1)}
    values |= {*best, *(kink for kink in kinks if len(kinks) <= _FEW and low - margin < kink < high + margin)}
    return sorted((value for value in values if problem.domain == "real" or value > 0), key=float)
