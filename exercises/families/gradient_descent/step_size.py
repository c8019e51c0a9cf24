from fractions import Fraction
from typing import NamedTuple

from exercises.families.gradient_descent._descent import (
    ALPHA,
    SETTINGS,
    UPDATE,
    exactly,
    iterate,
    readings,
    steps_of,
    wrong_ranges,
)
from exercises.families.gradient_descent._trough import trough
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import NumberMistake, TextMistake, number, set_of
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.writing import Number, terms, tex
from exercises.solver import Problem, dot, parabola

TITLE = "Choosing the step size"
SUMMARY = "Find the step sizes that land on the minimum, cycle round it or converge to it."
LEVELS = (
    "A parabola, written as a completed square.",
    "The average squared loss of four readings, or a smoothed absolute value.",
    "One step size must serve a steep direction and a shallow one: which converge, which is best, and which are fast.",
)
OPTIONS = {"risk": Option("Average loss, at the standard level", ["data", "smoothed"])}

# By how many times the size that lands on the minimum.
FATES = {
    "It stops short of the minimum.": "below",
    "It passes the minimum, and ends lower than it began.": "between once and twice",
    "It passes the minimum, and ends higher than it began.": "more than twice",
}
TIMES = [steps_of(10, 3, 8), steps_of(10, 12, 18), steps_of(10, 22, 35)]


class Valley(NamedTuple):
    """An average loss that is symmetric about its minimum, with a start."""

    text: str
    start: int
    lands: Fraction  # the step size that reaches the minimum at once
    slip: tuple[str, Fraction, str]  # what a mistake makes of that size
    aim: str  # what the step sizes below twice that one do
    working: str
    given: dict[str, Number]
    data: dict[str, tuple[str, list[int]]] = {}


def make(draw: Draw) -> Content:
    if draw.level == 3:
        return trough(draw)
    valley = (
        completed_square(draw)
        if draw.level == 1
        else {"data": on_data, "smoothed": smoothed}[draw.option("risk")](draw)
    )
    lands, (slip, slipped, feedback) = valley.lands, valley.slip
    fate = draw.settle("fate", range(len(FATES)))
    tried = round(lands * draw.pick(TIMES[fate]), 3 if lands < 1 else 1)
    wrong_landings: list[NumberMistake] = [valley.slip, common("upside-down", 1 / lands)]
    wrong_cycles: list[NumberMistake] = [
        (slip, 2 * slipped, feedback),
        ("landing-for-cycle", lands, "That size goes as far as the minimum. To come back, it must reach the far side."),
    ]
    wrong_sets: list[TextMistake] = [
        (slip, f"(0, {2 * slipped})", feedback),
        *wrong_ranges(2 * lands),
    ]
    parts = [
        size("lands", "Which step size reaches the minimum in one step?", lands, wrong_landings),
        size(
            "cycles",
            "Which positive step size is back at the start after two steps?",
            2 * lands,
            wrong_cycles,
            "2 <lands>",
        ),
        set_of(
            "range",
            rf"Give every real number $\alpha$ for which {valley.aim}.",
            r"\alpha",
            f"(0, {2 * lands})",
            wrong_sets,
            "alpha",
            follows=["(0, <cycles>)", "(0, 2 <lands>)"],
        ),
        first_step(tried, fate),
    ]
    return content(
        text=[
            valley.text,
            rf"Gradient descent starts at ${iterate(0)} = {valley.start}$, with a fixed step size $\alpha$.",
        ],
        data=valley.data,
        given={**valley.given, "start": valley.start, "tried": tried},
        parts=parts,
        hints=[
            f"Write out one step, ${UPDATE}$, and subtract the minimiser from both sides.",
            "By what factor does a step multiply the distance to the minimiser? When is that factor 0, and when $-1$?",
            "The distance shrinks exactly when the factor lies strictly between $-1$ and $1$.",
        ],
        solution=[
            valley.working,
            rf"**Landing.** The factor is 0 when $\alpha {exactly(lands)}$.",
            rf"**Cycling.** It is $-1$ at twice that size, $\alpha {exactly(2 * lands)}$. The step then goes to the "
            "start's mirror image, and the next one comes back.",
            rf"**The range.** The distance shrinks when the factor is strictly between $-1$ and $1$, so {valley.aim} "
            rf"exactly when $0 < \alpha < {tex(2 * lands)}$. At either end the distance stays as it is.",
            f"**The given size.** ${tex(tried)}$ is {[*FATES.values()][fate]} the size that lands. {[*FATES][fate]}",
        ],
    )


def size(id: str, prompt: str, key: Fraction, mistakes: list[NumberMistake], *follows: str) -> Part:
    return number(id, prompt, r"\alpha", key, mistakes, follows=follows, places=3)


def first_step(tried: Number, fate: int) -> Part:
    hint = "Compare this step size with the one that lands, and with twice that."
    options = list(FATES)
    mistakes = [("step-misjudged", other, hint) for other in options if other != options[fate]]
    low, high = f"{tried} - <lands>", f"{tried} - 2 <lands>"
    relations = [f"{low} < 0", f"min({low}, -({high})) > 0", f"{high} > 0"]
    prompt = rf"What does the first step do if $\alpha = {tex(tried)}$?"
    return choice("fate", prompt, options, options[fate], mistakes, follows=dict(zip(options, relations, strict=True)))


CONVERGES = "the descent converges to the minimiser"


def shrinking(a: Number) -> str:
    return (
        f"So $R'(w) = {terms((2 * a, '(w - w^*)'))}$, and each step multiplies the distance $w - w^*$ by the factor "
        rf"${terms((1, ''), (-2 * a, ALPHA))}$."
    )


def completed_square(draw: Draw) -> Valley:
    a, best, start = draw.pick(steps_of(10, 2, 80)), draw.pick(nonzero(9)), draw.pick(range(-9, 10))
    require(start != best)
    formula = terms((a, f"({less('w', best)})^2"), (draw.pick(range(1, 9)), ""))
    text = f"{draw.settle('story', SETTINGS)} Its average loss is $R(w) = {formula}$."
    working = f"**One step.** The minimiser is $w^* = {best}$. {shrinking(a)}"
    slip = common("two-lost", 1 / a)
    return Valley(text, start, 1 / (2 * a), slip, CONVERGES, working, {"best": best})


def on_data(draw: Draw) -> Valley:
    story, x, y = readings(draw, range(1, 8))
    a, b, _ = parabola(Problem("origin", "squared", y, x))
    start = draw.pick(range(9))
    require(2 * a * start + b)
    text = f"{story.setting} The model predicts $wx$, and $R(w)$ is its average squared loss on these readings."
    working = (
        rf"**One step.** $R$ is a parabola, in which $w^2$ has the coefficient $\frac{{1}}{{n}} \sum x_i^2 = "
        rf"\frac{{{dot(x, x)}}}{{{len(x)}}} = "
        rf"{tex(a)}$. The $y_i$ only set where its minimiser $w^*$ is. {shrinking(a)}"
    )
    slip = common("two-lost", 1 / a)
    return Valley(text, start, 1 / (2 * a), slip, CONVERGES, working, {}, {"x": (story.x, x), "y": (story.y, y)})


def smoothed(draw: Draw) -> Valley:
    *legs, longest = draw.pick(
        [(3, 4, 5), (6, 8, 10), (5, 12, 13), (9, 12, 15), (8, 15, 17), (7, 24, 25), (20, 21, 29)]
    )
    (gap, width), best, scale = draw.shuffled(legs), draw.pick(nonzero(9)), draw.pick(range(2, 10))
    start, inside = best + gap * draw.pick([1, -1]), f"({less('w', best)})^2 + {width**2}"
    text = (
        rf"{draw.settle('story', SETTINGS)} Its average loss is $R(w) = {scale}\sqrt{{{inside}}}$, a V with a "
        r"rounded tip."
    )
    working = (
        rf"**One step.** $R$ is symmetric about its minimiser ${best}$, and "
        rf"$R'(w) = \frac{{{scale}({less('w', best)})}}"
        rf"{{\sqrt{{{inside}}}}}$. At the start the root is {longest}, so the first step multiplies the distance "
        rf"${less('w', best)}$ by the factor ${terms((1, ''), (-Fraction(scale, longest), ALPHA))}$."
    )
    slip = (
        "corner-not-rounded",
        Fraction(gap, scale),
        "That takes the slope of a plain V. The rounded one is less steep.",
    )
    return Valley(
        text, start, Fraction(longest, scale), slip, "the first step lowers the average loss", working, {"best": best}
    )
