from collections.abc import Callable
from math import sqrt
from statistics import correlation, fmean, linear_regression
from typing import NamedTuple

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common, feedback_for
from exercises.families.shared.options import choice, order
from exercises.families.shared.parts import TextMistake
from exercises.figures import Figure, Point, scatter

TITLE = "Read a scatter plot"
SUMMARY = "Judge correlation by eye, tell it from steepness and from association, and recognise a residual plot."
LEVELS = (
    "Three plots: one rises, one falls and one bends.",
    "Four plots, with a steep but loose one, and a residual plot.",
    "Five plots, with a loose and a tight one in each direction.",
)

X, MIDDLE, TOP = range(1, 9), 10, 20
SLOPE_FOR_R = "You went by steepness. The size of $r$ says how closely the points keep to a line, however it is tilted."


class Plot(NamedTuple):
    name: str
    shape: str
    y: list[float]
    r: float
    slope: float


def make(draw: Draw) -> Content:
    sign = draw.settle("sign", [-1, 1])
    shapes = [("curved", draw.pick([-1, 1])), ("tight", sign), ("tight", -sign), ("loose", sign), ("loose", -sign)]
    shown = draw.shuffled(shapes[: draw.by_level(3, 4, 5)])
    plots = [draw_plot(draw, f"Plot {place}", *shape) for place, shape in enumerate(shown, start=1)]
    curved = next(plot for plot in plots if plot.shape == "curved")
    # The curve's residuals are the curve again, which is too easy for the last level.
    source = draw.pick([plot for plot in plots if plot.shape == "loose" or (plot is curved and draw.level < 3)])
    has_residuals = draw.level > 1

    parts = [
        ranking(draw, plots),
        matching(plots, draw.pick([plot for plot in plots if plot is not curved])),
        pick_plot(
            "association",
            "Which plot shows a strong association but almost no correlation?",
            plots,
            curved,
            lambda plot: (
                ("correlation-for-association", "Those points follow a sloping line, so they are correlated as well.")
                if plot.shape == "tight"
                else ("weak-for-curved", "That plot has a loose trend. Look for a clear pattern that is not a line.")
            ),
        ),
        *([residuals_part(plots, source)] if has_residuals else []),
    ]
    described = {
        "curved": "follows a clear curve, but its rise and its fall cancel",
        "tight": "keeps close to a gently sloping line",
        "loose": "has a steep trend, but scatters widely about it",
    }
    return content(
        text="Each numbered plot shows eight readings, on the same axes. Judge their correlation coefficients $r$ "
        "by eye: there is no need to calculate.",
        given={plot.name: ", ".join(map(str, plot.y)) for plot in plots},
        figures=[
            *(figure(plot.name, plot.y, "$y$", (0, TOP)) for plot in plots),
            *([figure("Residuals", residuals(source.y), "residual", (-8, 8))] if has_residuals else []),
        ],
        parts=parts,
        hints=[
            "The sign of $r$ is the direction of the trend. Its size is how closely the points keep to a line.",
            "An association is any pattern at all. Correlation measures only the part of it that is a straight line.",
            *(
                ["A point above its plot's best line has a positive residual, and one below a negative."]
                * has_residuals
            ),
        ],
        solution=[
            "From the lowest $r$ to the highest:",
            "\n".join(
                rf"- **{plot.name}** {described[plot.shape]}: $r \approx {round(plot.r, 2) + 0:.2f}$."
                for plot in sorted(plots, key=lambda plot: plot.r)
            ),
            f"So {curved.name} has a strong association with almost no correlation.",
            f"Taking away the best line removes a plot's tilt and keeps its bumps. The bumps shown are {source.name}'s."
            if has_residuals
            else "",
        ],
    )


def draw_plot(draw: Draw, name: str, shape: str, sign: int) -> Plot:
    """The noise has no trend of its own and a set size, so that each shape has its own narrow range of r."""
    across, noise = [x - fmean(X) for x in X], residuals(draw.normal(len(X)))
    slope, spread = {"curved": (0, 0.3), "tight": (0.6, 0.25), "loose": (1.2, 3.6)}[shape]
    scale = spread * draw.pick([0.9, 1, 1.1]) / sqrt(fmean(e * e for e in noise))
    bend = residuals([0.8 * x * x * (shape == "curved") for x in across])
    y = [round(MIDDLE + sign * (slope * x + b) + scale * e, 1) for x, b, e in zip(across, bend, noise, strict=True)]
    # A loose plot must not look like a curve by chance.
    require(
        shape != "loose" or (min(y) > 0 and max(y) < TOP and abs(correlation(noise, [x * x for x in across])) < 0.5)
    )
    return Plot(name, shape, y, correlation(X, y), linear_regression(X, y).slope)


def residuals(y: list[float]) -> list[float]:
    slope, intercept = linear_regression(X, y)
    return [value - intercept - slope * x for x, value in zip(X, y, strict=True)]


def figure(title: str, y: list[float], label: str, reach: tuple[int, int]) -> Figure:
    drawn = scatter(X, [round(value, 1) + 0 for value in y], "$x$", label)
    covers: list[Point] = [[0, reach[0]], [max(X) + 1, reach[1]]]
    return {**drawn, "title": title, "description": f"{title}. {drawn['description']}", "covers": covers}


def ranking(draw: Draw, plots: list[Plot]) -> Part:
    def by(measure: Callable[[Plot], float]) -> list[str]:
        return [plot.name for plot in sorted(plots, key=measure)]

    known = [
        (
            "size-for-signed",
            by(lambda plot: abs(plot.r)),
            "You ranked by strength. A falling trend has a negative $r$.",
        ),
        common("order-reversed", by(lambda plot: -plot.r), hint="It runs from the highest $r$ to the lowest."),
    ]
    if draw.level > 1:
        known.append(("slope-for-r", by(lambda plot: plot.slope), SLOPE_FOR_R))
    prompt = "Put the plots in order of $r$, from the most negative to the most positive."
    return order(draw, "ranking", prompt, by(lambda plot: plot.r), known)


def matching(plots: list[Plot], target: Plot) -> Part:
    def mistake(plot: Plot) -> tuple[str, str]:
        if plot.shape == "curved":
            return "association-for-correlation", "That pattern is strong, but $r$ measures only a straight trend."
        if plot.r * target.r < 0:
            return "r-sign", feedback_for("r-sign", hint="The sign of $r$ is the sign of the best line's slope.")
        return "slope-for-r", SLOPE_FOR_R

    return pick_plot("match", rf"Which plot has $r \approx {target.r:.2f}$?", plots, target, mistake)


def residuals_part(plots: list[Plot], source: Plot) -> Part:
    own = residuals(source.y)
    for plot in plots:
        require(plot is source or sum(abs(a - b) > 2 for a, b in zip(own, residuals(plot.y), strict=True)) > 2)
    return pick_plot(
        "residuals",
        "The last figure shows one plot's residuals: each reading minus the prediction of its best line. Which plot?",
        plots,
        source,
        lambda plot: (
            ("residual-size", "Those points keep close to their line, so their residuals are all small.")
            if plot.shape == "tight"
            else ("residual-pattern", "Picture that plot's best line, and check which points lie above it.")
        ),
    )


def pick_plot(id: str, prompt: str, plots: list[Plot], key: Plot, mistake: Callable[[Plot], tuple[str, str]]) -> Part:
    wrong = {plot.name: mistake(plot) for plot in plots if plot is not key}
    known: list[TextMistake] = [(name, option, feedback) for option, (name, feedback) in wrong.items()]
    return choice(id, prompt, [plot.name for plot in plots], key.name, known)
