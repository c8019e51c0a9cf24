from fractions import Fraction

from exercises.families.absolute_loss._kinks import (
    MODEL,
    SIGN,
    SLOPE_RULE,
    counted_slope,
    risk_graph,
    slope,
    wrong_slopes,
)
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, expression, members, number, set_of
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import listing, tex
from exercises.figures import dot_plot
from exercises.solver import Problem, mean, median

TITLE = "The slope of absolute loss"
SUMMARY = "Differentiate one absolute loss and their average, and say where the slope is undefined."
LEVELS = (
    "Five different readings, and a constant among them.",
    "Six readings with a repeat, a constant beyond them too, and the general formula.",
    "Eight readings, and also the jump in slope at a repeated one.",
)

DISTANCES = "You used how far away the readings are. A loss is as steep at any distance, so only its side counts."


def make(draw: Draw) -> Content:
    story, side = draw.settle("story", READINGS), draw.settle("side", [-1, 1])
    values = draw.distinct(range(4, 20), draw.by_level(5, 5, 6))
    reading, repeated = values[:2]
    y = draw.unsorted(values + [repeated] * draw.by_level(0, 1, 2))
    h = draw.pick(range(min(y), max(y)))
    require(h not in y and side * (h - reading) > 1)
    beyond = min(y) - draw.pick([2, 3]) if side > 0 else max(y) + draw.pick([2, 3])

    # Whoever has one loss sloping the wrong way has every later slope reversed.
    if_reversed = f"<one-loss> = {-side}"
    parts = [one_loss(reading, h, side), risk_slope("slope", y, h, if_reversed)]
    given = {"reading": reading, "at": h}
    working = [
        rf"**One loss.** $\lvert {reading} - h \rvert$ is a V with its point at {reading}. Its slope is $-1$ to the "
        f"left of that and $+1$ to the right, so at $h = {h}$ its slope is ${side:+}$.",
        f"**The average.** {SLOPE_RULE} In order, the readings are {listing(sorted(y))}, so",
        f"$$R'({h}) = {counted_slope(y, h)}.$$",
    ]
    if draw.level > 1:
        parts += [risk_slope("beyond", y, beyond, if_reversed), formula(if_reversed)]
        given["beyond"] = beyond
        working += [
            f"At {beyond} all the readings are on one side: $R'({beyond}) = {counted_slope(y, beyond)}$. In general, "
            "with # for a count,",
            r"$$R'(h) = \frac{\#(y_i < h) - \#(y_i > h)}{n}.$$",
        ]
    parts.append(corners(y))
    working.append(
        "**Corners.** At each reading one loss turns from falling to rising, and nothing cancels that jump in the "
        f"slope. So the slope of $R$ is undefined at {listing(sorted(values))}."
    )
    if draw.level == 3:
        parts.append(jump(y, repeated, if_reversed))
        given["repeated"] = repeated
        working.append(
            f"**The jump.** The {y.count(repeated)} readings of {repeated} each add $2/n$ to the slope, so it "
            rf"rises by $2 \cdot {y.count(repeated)}/{len(y)} = {tex(Fraction(2 * y.count(repeated), len(y)))}$."
        )
    return content(
        text=f"{story.setting} {MODEL}",
        data={"y": (story.y, y)},
        given=given,
        figures=[dot_plot(y, story.y)],
        parts=parts,
        hints=[
            "Sketch the loss of one reading against $h$. How steep is each arm, and what happens where they meet?",
            "The slope of an average is the average of the slopes.",
            "Count the readings on each side of $h$. Raising $h$ lengthens some misses and shortens the others.",
        ],
        solution=working,
        solution_figures=[risk_graph(y, story.y)],
    )


def one_loss(reading: int, h: int, side: int) -> Part:
    known: list[NumberMistake] = [
        common("sign", -side, hint=f"Does raising $h$ a little from {h} lengthen this miss, or shorten it?"),
        *(
            common("value-for-slope", miss, "size of the miss", hint="The slope is how fast the loss changes.")
            for miss in (h - reading, reading - h)
        ),
    ]
    prompt = rf"The reading {reading} has the loss $\lvert {reading} - h \rvert$. What is its slope at $h = {h}$?"
    return number("one-loss", prompt, r"\text{slope}", side, known)


def risk_slope(id: str, y: list[int], h: int, if_reversed: str) -> Part:
    right, risk = slope(y, h), Problem("constant", "absolute", y).risk(h)
    known = [*wrong_slopes(right, len(y)), ("distances-for-counts", h - mean(y), DISTANCES)]
    if min(y) < h < max(y):
        known.append(common("value-for-slope", risk))
        if len(set(y)) < len(y):
            known.append(common("repeats-dropped", slope(list(set(y)), h)))
    else:
        known.append(("flat-beyond-data", 0, "The misses go on changing when $h$ is beyond all the readings."))
    prompt = f"What is the slope of $R$ at $h = {h}$?"
    return number(id, prompt, f"R'({h})", right, known, follows=[(str(-right), if_reversed)])


def formula(if_reversed: str) -> Part:
    below, above = "count(y_i < h)", "count(y_i > h)"
    return expression(
        "formula",
        "Now take any $n$ readings $y_i$. Give a formula for the slope of $R$, where it is defined. You may use sums, "
        "`sign(…)`, or counts such as `count(y_i > 3)`.",
        "R'(h)",
        f"({below} - {above})/n",
        [
            common("sign", f"({above} - {below})/n", hint=SIGN),
            common("sum-for-mean", f"{below} - {above}", "the slope of the total loss"),
            common("n-minus-one", f"({below} - {above})/(n - 1)"),
            ("distances-for-counts", "h - mean(y)", DISTANCES),
            common("other-loss", "2 (h - mean(y))", "slope of the average", "squared"),
            ("one-side-only", f"{below}/n", "The readings above $h$ have losses that change too."),
        ],
        {"h": "real", "y": "data"},
        follows=[(f"({above} - {below})/n", if_reversed)],
        off_data=True,
    )


def corners(y: list[int]) -> Part:
    known = [
        ("bottom-only", str(median(y)), "You gave only the lowest point. Does the slope change anywhere else?"),
        common("corners-missed", "none", hint="Each reading's loss is a V, and averaging keeps its point."),
        ("extremes-left-out", members(sorted(set(y))[1:-1]), "Look again at the far left and the far right."),
    ]
    prompt = "For the readings in the table, give the set of all $h$ at which the slope of $R$ is undefined, or `none`."
    return set_of("corners", prompt, "h", members(y), known)


def jump(y: list[int], repeated: int, if_reversed: str) -> Part:
    rise = Fraction(2 * y.count(repeated), len(y))
    known: list[NumberMistake] = [
        common("jump-halved", rise / 2),
        common("repeats-dropped", Fraction(2, len(y))),
        *wrong_slopes(rise, len(y)),
    ]
    prompt = f"By how much does the slope of $R$ rise from $h = {repeated - 1}.5$ to $h = {repeated}.5$?"
    label = f"R'({repeated}.5) - R'({repeated - 1}.5)"
    return number("jump", prompt, label, rise, known, follows=[(str(-rise), if_reversed)])
