from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from exercises.families.regression import _fitting as fitting
from exercises.families.regression._lines import (
    BEST_LINE,
    Line,
    best_line,
    deviations_table,
    draw_readings,
    draw_story,
    introduced,
    lines_figure,
)
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.losses import risk_formula
from exercises.families.shared.mistakes import averaging, common, root_taken
from exercises.families.shared.parts import drag, number
from exercises.families.shared.stories import LineStory
from exercises.families.shared.writing import Number, bracketed, ends_within, legible, paragraphs, quotient
from exercises.figures import Figure, scatter
from exercises.solver import Problem, covariance, dot, mean, variance

TITLE = "Fit a line"
SUMMARY = "Find the least-squares line with an intercept, predict with it, and work out the loss that is left."
LEVELS = (
    "Four readings with their means given, and the line is first turned by hand.",
    "Five readings, with a trend that may fall.",
    "Only the sums are given, not the readings.",
)
OPTIONS = {"readings": readings_option(4, 6)}


def make(draw: Draw) -> Content:
    story = draw_story(draw)
    x, y = draw_readings(draw, story, draw.readings(draw.by_level(4, 5, 6)))
    mean_x, line = mean(x), best_line(x, y)
    new = draw.pick([value for value in range(2, max(x) + 2) if value not in (*x, mean_x)])
    require(ends_within(line.w1, draw.by_level(1, 2, 2)) and mean_x != mean(y) and line.at(new) > 0)
    return fit(draw.level, story, x, y, new)


def ask(draw: Draw, story: LineStory, x: Sequence[Number], y: Sequence[Number]) -> Content:
    """On given readings, the prediction is for a place halfway between two of them."""
    require(covariance(x, y))
    return fit(draw.level, story, x, y, mean(draw.pick(list(pairwise(sorted(set(x)))))))


def fit(level: int, story: LineStory, x: Sequence[Number], y: Sequence[Number], new: Number) -> Content:
    n, mean_x, mean_y, line = len(x), mean(x), mean(y), best_line(x, y)
    means_given, from_sums = level == 1, level == 3
    own_x, own_y = (f"({mean_x})", f"({mean_y})") if means_given else ("<mean-x>", "<mean-y>")
    sums = {"x_i": dot(x), "y_i": dot(y), "x_i^2": dot(x, x), "x_i y_i": dot(x, y), "y_i^2": dot(y, y)}
    figure = scatter(x, y, story.x, story.y)
    xy, yy, risk = n * covariance(x, y), n * variance(y), Problem("line", "squared", y, x).risk(*line)

    parts = [
        *([turning(figure, line, mean_x)] if means_given else [mean_part("x", x), mean_part("y", y)]),
        number(
            "slope",
            "Work out the best slope.",
            "w_1^*",
            line.w1,
            [*fitting.wrong_slopes(x, y), common("minimum-for-minimiser", risk)],
            follows=[] if means_given else fitting.slope_rules(x, y, own_x, own_y),
        ),
        fitting.intercept_part(line, mean_x, own_x=own_x, own_y=own_y),
        fitting.prediction_part(line, new, f"{own_y} + <slope> ({new} - {own_x})"),
        number(
            "risk",
            "What is the average squared loss of the best line?",
            "R(w_0^*, w_1^*)",
            risk,
            [*averaging(risk, n), root_taken(risk), common("minimiser-for-minimum", line.w1, "slope")],
            follows=[
                risk_formula("squared", y, [f"(<intercept> + {value} <slope>)" for value in x]),
                f"({yy} - <slope> ({xy}))/{n}",
                f"({yy} - <slope>^2 ({n * variance(x)}))/{n}",
                f"({sums['y_i^2']} - {sums['y_i']} <intercept> - {sums['x_i y_i']} <slope>)/{n}",
            ],
        ),
    ]
    return content(
        text=[
            f"{introduced(story) if from_sums else story.setting} {BEST_LINE}",
            rf"The means are $\bar x = {mean_x}$ and $\bar y = {mean_y}$." if means_given else "",
            f"There are $n = {n}$ readings, with these sums:" if from_sums else "",
            "\n".join(rf"- $\sum {term} = {total}$" for term, total in sums.items()) if from_sums else "",
        ],
        data={} if from_sums else story.columns(x, y),
        given={"new_x": new, "readings": n, **sums} if from_sums else {"new_x": new},
        figures=[] if means_given or from_sums else [figure],
        parts=parts,
        hints=[
            f"{fitting.THROUGH_THE_MEANS} So once you have its slope, the intercept follows.",
            r"The slope is $\sum (x_i - \bar x)(y_i - \bar y)$ over $\sum (x_i - \bar x)^2$. From plain sums, these "
            r"are $\sum x_i y_i - n \bar x \cdot \bar y$ and $\sum x_i^2 - n \bar x^2$.",
            r"The squared residuals add up to $\sum (y_i - \bar y)^2$, less the slope times the top of that fraction.",
        ],
        solution=[
            rf"**The means.** $\bar x = {quotient(sum(x), n)}$ and $\bar y = {quotient(sum(y), n)}$.",
            f"**The slope.** {deviations_from_sums(x, y) if from_sums else deviations_table(x, y)}",
            fitting.slope_step(x, y),
            fitting.intercept_step(line, mean_x),
            fitting.prediction_step(line, new),
            rf"**The loss.** A level line at $\bar y$ leaves squares that add up to $\sum q_i^2 = {legible(yy)}$. "
            rf"Tilting it removes $w_1^* \sum p_i q_i = {legible(line.w1)} \cdot {bracketed(xy)}$ of that, so",
            f"$$R(w_0^*, w_1^*) = {quotient(n * risk, n)}.$$",
        ],
        solution_figures=[lines_figure(story, x, y, {"the best line": line})],
    )


def turning(figure: Figure, line: Line, mean_x: Fraction) -> Part:
    return drag(
        "turn",
        "This line is pinned at the point of means. Turn it to the slope that fits best.",
        "w_1",
        line.w1,
        [("slope-sign", -line.w1, "Your line tilts against the trend. Follow the points from left to right.")],
        figure,
        (-4, 4, Fraction(1, 4)),
        pivot=[float(mean_x), float(line.at(mean_x))],
    )


def mean_part(name: str, values: Sequence[Number]) -> Part:
    known = averaging(mean(values), len(values), "the total", "A mean")
    return number(f"mean-{name}", f"What is the mean of ${name}$?", rf"\bar {name}", mean(values), known)


def deviations_from_sums(x: Sequence[Number], y: Sequence[Number]) -> str:
    n, products = len(x), {"p_i q_i": (x, y), "p_i^2": (x, x), "q_i^2": (y, y)}
    return paragraphs(
        r"Write $p_i = x_i - \bar x$ and $q_i = y_i - \bar y$. Each plain sum loses $n$ times two means:",
        *(
            rf"$$\sum {term} = {dot(a, b)} - {n} \cdot {mean(a)} \cdot {mean(b)} = {n * covariance(a, b)}$$"
            for term, (a, b) in products.items()
        ),
    )
