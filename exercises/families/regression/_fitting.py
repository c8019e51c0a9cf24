"""The parts, mistakes and steps that recur wherever a line with an intercept is fitted."""

from collections.abc import Sequence

from exercises.families.regression._lines import Line, centred
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, number
from exercises.families.shared.writing import Number, bracketed, equals, legible, quotient, tex
from exercises.questions.model import Part
from exercises.solver import covariance, dot, variance

THROUGH_THE_MEANS = r"The best line passes through the point of means, $(\bar x, \bar y)$."


def wrong_slopes(x: Sequence[Number], y: Sequence[Number]) -> list[NumberMistake]:
    return [common("slope-without-intercept", dot(x, y) / dot(x, x)), common("x-on-y", covariance(x, y) / variance(y))]


def slope_rules(x: Sequence[Number], y: Sequence[Number], mean_x: str, mean_y: str) -> list[str]:
    """The two usual formulas, which part ways once a mean is wrong."""
    products = " + ".join(f"({a} - {mean_x}) ({b} - {mean_y})" for a, b in zip(x, y, strict=True))
    squares = " + ".join(f"({a} - {mean_x})^2" for a in x)
    n = len(x)
    return [f"({products})/({squares})", f"({dot(x, y)} - {n} {mean_x} {mean_y})/({dot(x, x)} - {n} {mean_x}^2)"]


def intercept_part(
    line: Line, mean_x: Number, mistakes: Sequence[NumberMistake] = (), *, own_x: str = "", own_y: str = ""
) -> Part:
    """It follows from the part `slope`, and from the parts that ask for the means, if any do."""
    mean_y = line.at(mean_x)
    known: list[NumberMistake] = [
        common("intercept-sign", mean_y + line.w1 * mean_x),
        common("mean-for-intercept", mean_y),
    ]
    rule = f"{own_y or mean_y} - <slope> {own_x or f'({mean_x})'}"
    return number("intercept", "What is the best intercept?", "w_0^*", line.w0, [*known, *mistakes], follows=[rule])


def prediction_part(line: Line, x: Number, *other_rules: str) -> Part:
    return number(
        "prediction",
        f"What does the best line predict at $x = {tex(x)}$?",
        r"\hat y",
        line.at(x),
        [common("intercept-dropped", line.w1 * x), common("parameters-swapped", line.w1 + line.w0 * x)],
        follows=[f"<intercept> + <slope> ({x})", *other_rules],
    )


def slope_step(x: Sequence[Number], y: Sequence[Number]) -> str:
    """To come after `deviations_table`."""
    across = centred(x)
    return rf"$$w_1^* = \frac{{\sum p_i q_i}}{{\sum p_i^2}} = {quotient(dot(across, y), dot(across, across))}.$$"


def intercept_step(line: Line, mean_x: Number) -> str:
    working = rf"{legible(line.at(mean_x))} - {bracketed(line.w1)} \cdot {bracketed(mean_x)}"
    return f"**The intercept.** The line passes through the means, so $w_0^* = {working} {equals(line.w0)}$."


def prediction_step(line: Line, x: Number) -> str:
    working = rf"{legible(line.w0)} + {bracketed(line.w1)} \cdot {bracketed(x)}"
    return rf"**The prediction.** $\hat y = {working} {equals(line.at(x))}$."
