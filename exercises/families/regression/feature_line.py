from collections.abc import Callable, Sequence
from fractions import Fraction
from math import log2, sqrt
from typing import NamedTuple

from exercises.families.regression import _fitting as fitting
from exercises.families.regression._lines import Line, best_line, deviations_table, draw_residuals
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, expression, number
from exercises.families.shared.stories import LineStory
from exercises.families.shared.writing import Irrational, listing, quotient
from exercises.figures import Figure, curve, scatter
from exercises.solver import mean


class Feature(NamedTuple):
    formula: str  # LaTeX that the checker reads as well, with # for its input
    of: Callable[[float], float]
    story: LineStory  # whose inputs give whole values

    def written(self, x: object = "x") -> str:
        return self.formula.replace("#", str(x))

    def within(self, line: Line) -> str:
        return line.written(rf" \cdot {self.written()}")


FEATURES = {
    "square": Feature(
        "{#}^2",
        lambda x: x * x,
        LineStory("A student times a trolley as it rolls down a ramp.", "time (s)", "position (cm)", range(7)),
    ),
    "root": Feature(
        r"\sqrt{#}",
        sqrt,
        LineStory("A chemist watches a drop of ink spread.", "time (s)", "width (mm)", [1, 4, 9, 16, 25, 36, 49]),
    ),
    "reciprocal": Feature(
        r"\frac{12}{#}",
        lambda x: 12 / x,
        LineStory("A farm times its harvest with teams of several sizes.", "pickers", "time (h)", [1, 2, 3, 4, 6, 12]),
    ),
    "logarithm": Feature(
        r"\log_2(#)",
        log2,
        LineStory("A programmer times a search of several files.", "size (MB)", "time (ms)", [1, 2, 4, 8, 16, 32, 64]),
    ),
}

TITLE = "A line in a feature"
SUMMARY = "Fit a curve by turning the input into a feature, and fitting a straight line to that."
LEVELS = (
    "Four readings, with the feature's values given.",
    "Four readings, and the feature is to be worked out.",
    "Five readings, and only the fitted formula and a prediction are asked for.",
)
OPTIONS = {"feature": Option("Feature", list(FEATURES))}

NOT_APPLIED = "You used $x$ itself. The model is a line in the feature $z$, so convert $x$ first."
OF_THE_MEAN = "You took the feature of the mean of $x$. Convert each reading first, and then average."


def make(draw: Draw) -> Content:
    feature = FEATURES[draw.option("feature")]
    story = feature.story
    new, *x = draw.distinct(story.inputs, draw.by_level(4, 4, 5) + 1)
    z, new_z = [round(feature.of(value)) for value in x], round(feature.of(new))
    require(2 * sum(z) % len(z) == 0 and new_z not in (0, new))
    residuals, line = draw_residuals(draw, z), Line(Fraction(draw.pick(range(2, 10))), Fraction(draw.pick([2, 3, 4])))
    y = [int(line.at(value)) + e for value, e in zip(z, residuals, strict=True)]
    rising = [output for _, output in sorted(zip(z, y, strict=True))]
    require(rising == sorted(set(y)))  # or neither the story nor the curve would be believed
    require(min(y) > 0 and sorted(x) not in (x, x[::-1]))
    first = steps(feature, x, z, y, line) if draw.level < 3 else []
    formula = feature.within(line)

    parts = [
        *first,
        expression(
            "formula",
            "Write the best prediction as a formula in $x$.",
            r"\hat y",
            formula,
            [
                ("feature-not-applied", line.written(), NOT_APPLIED),
                common("parameters-swapped", feature.within(Line(line.w1, line.w0)), "$z$"),
            ],
            {"x": "positive"},
            follows=[f"<intercept> + <slope> {feature.written()}"] if first else [],
        ),
        number(
            "prediction",
            f"What does the fitted model predict at $x = {new}$?",
            r"\hat y",
            line.at(new_z),
            [("feature-not-applied", line.at(new), NOT_APPLIED)],
            follows=[f"<formula at x={new}>", *([f"<intercept> + {new_z} <slope>"] if first else [])],
        ),
    ]
    return content(
        text=rf"{story.setting} The model is $\hat y = w_0 + w_1 z$, with the feature $z = {feature.written()}$. "
        "The best parameters are those with the least average squared loss.",
        data={"x": (story.x, x), "z": ("feature", z), "y": (story.y, y)} if draw.level == 1 else story.columns(x, y),
        given={"feature": feature.written(), "new_x": new},
        figures=[scatter(x, y, story.x, story.y)],
        parts=parts,
        hints=[
            "With a column for $z$, this is an ordinary straight-line fit of $y$ on $z$.",
            r"The slope is $\sum (z_i - \bar z)(y_i - \bar y)$ over $\sum (z_i - \bar z)^2$, and the line passes "
            r"through $(\bar z, \bar y)$.",
            "The fitted line takes $z$, not $x$. To predict, work out the feature of the new input first.",
        ],
        solution=[
            rf"**The feature** takes the values {listing(z)}, so $\bar z = {quotient(sum(z), len(z))}$. Also "
            rf"$\bar y = {quotient(sum(y), len(y))}$.",
            f"**The slope.** {deviations_table(z, y, 'z')}",
            fitting.slope_step(z, y),
            fitting.intercept_step(line, mean(z)),
            rf"The fitted model is $\hat y = {formula}$, and $x = {new}$ gives $z = {new_z}$.",
            fitting.prediction_step(line, new_z),
        ],
        solution_figures=[fitted_figure(feature, x, y, line)],
    )


def steps(feature: Feature, x: list[int], z: list[int], y: list[int], line: Line) -> list[Part]:
    of_mean = Irrational(feature.written(f"({mean(x)})"), feature.of(float(mean(x))))
    intercept = Irrational(f"{mean(y)} - {line.w1} ({of_mean})", float(mean(y) - line.w1 * of_mean.near))
    wrong_means: list[NumberMistake] = [
        ("feature-of-mean", of_mean, OF_THE_MEAN),
        common("sum-for-mean", sum(z), "the total of the $z_i$"),
    ]
    wrong_slopes = [("feature-not-applied", best_line(x, y).w1, NOT_APPLIED), fitting.wrong_slopes(z, y)[0]]
    rules = fitting.slope_rules(z, y, "<mean-z>", f"({mean(y)})")
    return [
        number("mean-z", "What is the mean of the feature?", r"\bar z", mean(z), wrong_means),
        number("slope", "What is the best slope?", "w_1^*", line.w1, wrong_slopes, follows=rules),
        fitting.intercept_part(line, mean(z), [("feature-of-mean", intercept, OF_THE_MEAN)], own_x="<mean-z>"),
    ]


def fitted_figure(feature: Feature, x: Sequence[int], y: Sequence[int], line: Line) -> Figure:
    figure, (w0, w1) = scatter(x, y, feature.story.x, feature.story.y), map(float, line)
    inputs = [min(x) + (max(x) - min(x)) * step / 64 for step in range(65)]
    figure["curves"] = [curve("the fitted model", [(at, round(w0 + w1 * feature.of(at), 2)) for at in inputs])]
    figure["description"] += " The fitted model is a curve that runs among them."
    return figure
