"""What the families about a line through the origin share: their data and their pictures."""

from collections.abc import Sequence

from exercises.families.shared.draw import Draw, require
from exercises.families.shared.stories import LineStory
from exercises.families.shared.writing import Number, caption, table
from exercises.figures import Figure, curve, scatter
from exercises.solver import dot

SCATTER = range(-3, 4)
MODEL = r"The model is a line through the origin, $\hat y = wx$."
SQUARED_RISK = r"R(w) = \frac{1}{n}\sum_{i=1}^{n} (y_i - w x_i)^2"


def near_a_line(
    draw: Draw, story: LineStory, n: int, slope: float, places: int | None = None
) -> tuple[list[int], list[int]]:
    """Small whole readings, scattered about `slope` in the story's direction. The best slope ends in `places`."""
    x = draw.unsorted(draw.distinct(story.inputs, n))
    y = [round(story.direction * slope * value) + draw.pick(SCATTER) for value in x]
    if places is not None:
        on_line, rest, below = round(story.direction * slope * x[0]), int(dot(x[1:], y[1:])), int(dot(x, x))
        fitting = [on_line + miss for miss in SCATTER if (rest + x[0] * (on_line + miss)) * 10**places % below == 0]
        require(fitting)
        y[0] = draw.pick(fitting)
    # The line must explain most of what there is, or the story would not be believed.
    require(story.allows(y) and 4 * dot(x, y) ** 2 > 3 * dot(x, x) * dot(y, y))
    return x, y


def readings_figure(story: LineStory, x: Sequence[Number], y: Sequence[Number]) -> Figure:
    return {**scatter(x, y, story.x, story.y), "covers": [[0, 0]]}


def lines_figure(story: LineStory, x: Sequence[Number], y: Sequence[Number], w: Number, *rivals: Number) -> Figure:
    """The readings with a line for each slope, and the residuals of the first."""
    ends = [min(0, *x), max(0, *x)]
    figure = readings_figure(story, x, y)
    figure["curves"] = [curve(caption("$w$", slope), [(end, slope * end) for end in ends]) for slope in (w, *rivals)]
    figure["bars"] = [[[float(a), float(b)], [float(a), float(w * a)]] for a, b in zip(x, y, strict=True)]
    slopes = " and ".join(line["label"] for line in figure["curves"])
    figure["description"] += (
        f" The model is drawn through the origin for {slopes}."
        f" A bar joins each point to the line with {caption('$w$', w)}, and shows its residual."
    )
    return figure


def sums_table(x: Sequence[Number], y: Sequence[Number]) -> str:
    """The three sums that squared loss needs."""
    products = {
        "x_i^2": [a * a for a in x],
        "x_i y_i": [a * b for a, b in zip(x, y, strict=True)],
        "y_i^2": [b * b for b in y],
    }
    return table({"x_i": x, "y_i": y, **products}, totals=products)
