"""What the families about a line with an intercept share: the line, its stories, its data and its pictures."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

from exercises.families.shared.draw import Draw, require
from exercises.families.shared.stories import LineStory
from exercises.families.shared.writing import Number, ends_within, table, terms
from exercises.figures import Figure, curve, scatter
from exercises.solver import covariance, mean, variance

BEST_LINE = r"The best line $\hat y = w_0^* + w_1^* x$ is the one with the least average squared loss."
SPREADS = "Variances and standard deviations divide by $n$, the number of readings."
EASY_DIVISORS = (10, 20, 40, 50)

RISING = [
    LineStory("A taxi driver notes the length of each trip and its fare.", "distance (km)", "fare (€)"),
    LineStory("A grower records the feed given to each tomato bed and its crop.", "feed (L)", "crop (kg)"),
    LineStory("A gardener logs each week's sunshine and how far a vine grows.", "sunshine (h)", "growth (cm)"),
]
FALLING = [
    LineStory("A school logs the weather and the gas that it burns each day.", "temperature (°C)", "gas (m³)", (), -1),
    LineStory("A market stall tries a new price for its cheese each week.", "price (€)", "sales (kg)", (), -1),
    LineStory("A shop measures candles that have burnt for different times.", "time (h)", "height (cm)", (), -1),
]


class Line(NamedTuple):
    w0: Fraction
    w1: Fraction

    def at(self, x: Number) -> Fraction:
        return self.w0 + self.w1 * x

    def written(self, x: str = "x") -> str:
        return terms((self.w0, ""), (self.w1, x))


class Summary(NamedTuple):
    """All that the best line depends on."""

    mean_x: int
    mean_y: int
    sd_x: int
    sd_y: int
    r: Fraction

    @property
    def line(self) -> Line:
        return through(self.mean_x, self.mean_y, self.r * self.sd_y / self.sd_x)

    @property
    def risk(self) -> Fraction:
        return self.sd_y**2 * (1 - self.r**2)


def through(x: Number, y: Number, slope: Fraction) -> Line:
    return Line(y - slope * x, slope)


def best_line(x: Sequence[Number], y: Sequence[Number]) -> Line:
    return through(mean(x), mean(y), covariance(x, y) / variance(x))


def centred(values: Sequence[Number]) -> list[Fraction]:
    centre = mean(values)
    return [value - centre for value in values]


def draw_story(draw: Draw) -> LineStory:
    return draw.settle("story", draw.by_level(RISING, RISING + FALLING, RISING + FALLING))


def introduced(story: LineStory) -> str:
    """For a question with no table to name the quantities."""
    return f"{story.setting} Here $x$ is {story.x} and $y$ is {story.y}."


def draw_summary(draw: Draw, direction: int) -> Summary:
    sd_x, sd_y, r = draw.pick([2, 3, 4, 5]), draw.pick(range(3, 11)), Fraction(draw.pick([4, 5, 6, 8, 9]), 10)
    summary = Summary(2 * sd_x + draw.pick(range(1, 6)), 3 * sd_y + draw.pick(range(9)), sd_x, sd_y, direction * r)
    require(sd_x != sd_y and ends_within(summary.line.w1, 2) and all(summary.line))
    return summary


def draw_readings(
    draw: Draw,
    story: LineStory,
    n: int,
    x_squares: Sequence[int] = EASY_DIVISORS,
    y_squares: Sequence[int] = range(10, 130),
) -> tuple[list[int], list[int]]:
    """Positive readings with whole means and a clear trend. Their squared deviations add up to one of the `squares`."""
    across, up = draw.unsorted(draw.pick(_deviations(n, x_squares))), draw.pick(_deviations(n, y_squares))
    heights = [story.direction * value + 2 * noise for value, noise in zip(across, draw.normal(n), strict=True)]
    paired = [up[sorted(heights).index(height)] for height in heights]
    trend = story.direction * sum(a * b for a, b in zip(across, paired, strict=True))
    require(trend > 0 and 0.4 < trend**2 / sum(a * a for a in across) / sum(b * b for b in up) < 0.95)
    mean_x, mean_y = draw.pick(range(1, 4)) - min(across), draw.pick(range(2, 9)) - min(up)
    return [mean_x + value for value in across], [mean_y + value for value in paired]


def draw_residuals(draw: Draw, x: Sequence[int]) -> list[int]:
    """Small whole residuals that a best line could leave: the first two are what balances the others."""
    others = draw.several(range(-3, 4), len(x) - 2)
    second, remainder = divmod(sum(e * (x[0] - value) for e, value in zip(others, x[2:], strict=True)), x[1] - x[0])
    residuals = [-second - sum(others), second, *others]
    require(not remainder and 0 < max(map(abs, residuals)) < 5)
    return residuals


def deviations_table(x: Sequence[Number], y: Sequence[Number], name: str = "x") -> str:
    across, up = centred(x), centred(y)
    products = {"p_i q_i": [p * q for p, q in zip(across, up, strict=True)], "p_i^2": [p * p for p in across]}
    return (
        rf"Write $p_i = {name}_i - \bar {name}$ and $q_i = y_i - \bar y$ for the deviations from the means."
        f"\n\n{table({'p_i': across, 'q_i': up, **products}, totals=products)}"
    )


def lines_figure(story: LineStory, x: Sequence[Number], y: Sequence[Number], lines: dict[str, Line]) -> Figure:
    figure = scatter(x, y, story.x, story.y)
    figure["curves"] = [curve(name, [(end, line.at(end)) for end in (min(x), max(x))]) for name, line in lines.items()]
    figure["description"] += f" Drawn among them: {' and '.join(lines)}."
    return figure


@cache
def _deviations(n: int, squares: Sequence[int]) -> list[tuple[int, ...]]:
    balanced = (values for values in combinations(range(-8, 9), n) if not sum(values))
    return [values for values in balanced if sum(value * value for value in values) in squares]
