from typing import NamedTuple

from exercises.families.shared.draw import OWN_WORKING, Draw, Option
from exercises.families.shared.flat_points import flat_point
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import TextMistake, expression, solution_of
from exercises.families.shared.proofs import shown
from exercises.families.shared.stories import AMOUNTS, LineStory
from exercises.families.shared.writing import paragraphs
from exercises.questions.model import Content

TITLE = "A model with one parameter"
SUMMARY = "Write the average squared loss of a model, differentiate it, and solve for the best parameter."
LEVELS = (
    "A line through the origin.",
    "A line with a fixed intercept, or a multiple of a curve.",
    "A fixed intercept and a multiple of a curve.",
    "The same model, and the student derives the best parameter in their own lines.",
)


class Feature(NamedTuple):
    """What the parameter multiplies, in LaTeX that the checker reads too."""

    at_reading: str
    squared: str
    story: LineStory


FEATURES = {
    "straight": Feature("x_i", "x_i^2", LineStory("A taxi driver logs her rides.", "distance (km)", "fare (€)")),
    "square": Feature("x_i^2", "x_i^4", LineStory("A glazier prices square panes of glass.", "side (m)", "price (€)")),
    "root": Feature(r"\sqrt{x_i}", "x_i", LineStory("A pupil times several pendulums.", "length (m)", "time (s)")),
    "reciprocal": Feature(
        r"\frac{1}{x_i}",
        r"\frac{1}{x_i^2}",
        LineStory("A farmer drains the same pond with different pumps.", "flow (L/s)", "time taken (h)"),
    ),
    "exponential": Feature(
        "e^{x_i}", "e^{2 x_i}", LineStory("A biologist watches mould spread.", "age (days)", "area (mm²)")
    ),
}
OPTIONS = {"shape": Option("Shape of the model", list(FEATURES))}
OFFSET_IGNORED = "You left out the fixed number in the model. It is part of every prediction."
CANCELLED = "A factor that changes with $i$ cannot be cancelled between two sums, or taken out of one."
NOT_PLAIN_X = "The chain rule brings out all that multiplies the parameter, and here that is not plain $x_i$."


def make(draw: Draw) -> Content:
    straight, *curves = FEATURES
    shape = draw.option("shape", draw.by_level([straight], [straight, straight, *curves], curves))
    f, squared, story = FEATURES[shape]
    w, k = draw.pick("wab"), draw.pick(range(2, 10)) if draw.by_level(False, shape == straight, True) else 0
    if shape == straight and not k:
        story = draw.pick(AMOUNTS)
    model = f"{k} + {w} {f}" if k else f"{w} {f}"
    target = f"(y_i - {k})" if k else "y_i"
    plain_miss = f"(y_i - {w} {f})"
    miss = f"(y_i - {k} - {w} {f})" if k else plain_miss
    risk, slope = rf"\frac{{1}}{{n}}\sum {miss}^2", rf"-\frac{{2}}{{n}}\sum {f} {miss}"
    top, bottom = rf"\sum {f} {target}", rf"\sum {squared}"
    symbols = {"x": "positive-data", "y": "data"}

    def over(above: str, below: str) -> str:
        return rf"\frac{{{above}}}{{{below}}}"

    def with_offset(*known: TextMistake) -> tuple[TextMistake, ...]:
        return known if k else ()

    lines = [
        f"1/n sum(2 {miss} (-{f})) = 0  # the chain rule",
        f"sum({f} {miss}) = 0  # divide by the constant factor",
        f"sum({f} {target}) - {w} sum({squared}) = 0  # split the sum, and take the parameter out",
        f"{w} = sum({f} {target})/sum({squared})  # the second sum is positive, so divide by it",
    ]
    slips = [
        common("inner-factor-lost", f"sum{miss} = 0", f"${w}$", hint=""),
        common("square-of-sum", f"sum({f} {target}) = {w} (sum({f}))^2", "each term"),
        *with_offset(("offset-ignored", f"sum({f} {plain_miss}) = 0", OFFSET_IGNORED)),
    ]
    derivation = flat_point(w, f"{miss}^2", lines, {w: "real", **symbols}, slips)
    parts = [
        expression(
            "risk",
            f"Write the average squared loss as a formula in ${w}$ and the readings.",
            f"R({w})",
            risk,
            [
                common("sum-for-mean", rf"\sum {miss}^2"),
                common("n-minus-one", rf"\frac{{1}}{{n - 1}}\sum {miss}^2"),
                common("mean-residual", rf"\frac{{1}}{{n}}\sum {miss}", hint="Square each first."),
                *with_offset(
                    ("offset-ignored", risk.replace(miss, plain_miss), OFFSET_IGNORED),
                    common("bracket-lost", risk.replace(miss, f"(y_i - {model})")),
                ),
            ],
            {w: "real", **symbols},
        ),
        expression(
            "derivative",
            f"Differentiate it with respect to ${w}$.",
            f"R'({w})",
            slope,
            [
                common("inner-factor-lost", rf"-\frac{{2}}{{n}}\sum {miss}", f"${w}$", hint=""),
                common("derivative-sign", slope[1:], f"${w}$"),
                common("two-lost", rf"-\frac{{1}}{{n}}\sum {f} {miss}"),
                common("sum-for-mean", rf"-2 \sum {f} {miss}", "the slope of the total loss"),
                *with_offset(("offset-ignored", slope.replace(miss, plain_miss), OFFSET_IGNORED)),
                *([] if shape == straight else [("x-for-feature", rf"-\frac{{2}}{{n}}\sum x_i {miss}", NOT_PLAIN_X)]),
            ],
            {w: "real", **symbols},
            # A central difference is exact for a parabola.
            follows=[f"(<risk at {w}={w} + 1> - <risk at {w}={w} - 1>)/2"],
        ),
        expression(
            "best",
            f"Which ${w}$ makes the average squared loss smallest? Give a formula in the readings.",
            f"{w}^*",
            over(top, bottom),
            [
                ("sums-cancelled", over(rf"\sum {target}", rf"\sum {f}"), CANCELLED),
                common("square-of-sum", over(top, rf"(\sum {f})^2"), "each term below the line"),
                common("upside-down", over(bottom, top), hint=f"Divide by what multiplies ${w}$."),
                *with_offset(("offset-ignored", over(rf"\sum {f} y_i", bottom), OFFSET_IGNORED)),
            ],
            symbols,
            follows=[solution_of("derivative", w)],
        ),
    ]
    return {
        "text": paragraphs(
            f"{story.setting} There are $n$ readings $(x_i, y_i)$, where $x$ is the {story.x} and $y$ is the "
            f"{story.y}. Every $x_i$ is positive. The model predicts",
            rf"$$\hat y_i = {model},$$",
            f"and its only parameter is ${w}$.",
        ),
        "data": {},
        "headings": {},
        "given": {"parameter": w, "model": model},
        "figures": [],
        "parts": [derivation] if draw.level == OWN_WORKING else parts,
        "hints": [
            "Subtract the whole prediction from $y_i$, square, and average over the readings.",
            f"Use the chain rule on each square. Only ${w}$ varies: anything made of $x_i$ or $y_i$ is a constant.",
            f"Set the derivative to 0 and split it into two sums. Then ${w}$ can be taken out of one of them.",
        ],
        "solution": paragraphs(
            "**The average loss.** Square each residual, and average:",
            f"$$R({w}) = {risk}.$$",
            f"**The derivative.** Each square gives twice its bracket, times the bracket's own derivative, $-{f}$:",
            f"$$R'({w}) = {slope}.$$",
            "**The best value** is where that is 0. In full:",
            shown(derivation),
            "So",
            f"$${w}^* = {over(top, bottom)}.$$",
            rf"It is a minimum, because $R''({w}) = \frac{{2}}{{n}}{bottom}$ is positive.",
        ),
        "solution_figures": [],
    }
