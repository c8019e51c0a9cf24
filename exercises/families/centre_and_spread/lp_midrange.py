from fractions import Fraction

from exercises.families.centre_and_spread._centres import centres_figure, least, with_whole_mean
from exercises.families.shared.constants import MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.options import order
from exercises.families.shared.parts import NumberMistake, expression, number
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import Number, listing, quotient, tex
from exercises.figures import dot_plot
from exercises.solver import Problem, mean, median, midrange

TITLE = "Higher powers and the midrange"
SUMMARY = "Raise each miss to a power, follow the best constant as the power grows, and make the largest miss least."
LEVELS = (
    "Five readings: the average cubed miss, the limit and the least largest miss.",
    "Also the risk as a formula, and the best constants in order.",
    "Also the largest miss as a formula, and the limit of the risk's root.",
)

MINIMISERS = ["h_1^*", "h_2^*", "h_4^*", r"h_\infty^*"]
BARS_LOST = "The bars are lost. An odd power keeps the sign, so misses on the two sides cancel."


def make(draw: Draw) -> Content:
    story, side = draw.settle("story", READINGS), draw.settle("side of the tail", [1, -1])
    start = draw.pick(range(1, 10))
    y = with_whole_mean(draw, 5, range(start, start + 13))
    n, low, high, limit = len(y), min(y), max(y), midrange(y)
    # Where the cubed residuals sum to 0 lies the best constant for p = 4: here, between the mean and the midrange.
    require(side * median(y) < side * mean(y) and side * cubes(y, mean(y)) > 0 > side * cubes(y, limit))
    h = draw.pick([each for each in range(low, high) if max(each - low, high - each) <= 7 and each != limit])
    cubed = Problem("constant", "lp", y, p=3)
    risk, worst = cubed.risk(h), max(h - low, high - h)

    value = number(
        "risk",
        f"What is the average loss for $p = 3$ at $h = {h}$?",
        f"R_3({h})",
        risk,
        [("bars-lost", Fraction(cubes(y, h), n), BARS_LOST), *averaging(risk, n)],
        follows=[f"<formula at h={h}>"] if draw.level > 1 else [],
    )
    parts = [value, limit_of(y), least_miss(y)]
    steps = [
        f"**At $h = {h}$** the misses are {listing(abs(each - h) for each in y)}. Their cubes are "
        f"{listing(cubed.losses(h))}, so $R_3({h}) = {quotient(risk * n, n)}$.",
        "**The limit.** As $p$ grows, the largest miss outweighs all the others. It is least halfway between the "
        rf"extremes, at the midrange $\frac{{{low} + {high}}}{{2}} = {tex(limit)}$. Both extremes are then missed by "
        f"${tex(high - limit)}$.",
    ]
    if draw.level > 1:
        parts = [formula(y), *parts, in_order(draw, side)]
        cubes_added = " $+$ ".join(rf"$\lvert {each} - h \rvert^3$" for each in y)
        steps.insert(0, f"**The formula.** $R_3(h)$ is {cubes_added}, all divided by {n}.")
        steps.append(
            f"**The order.** $h_1^*$ is the median, ${tex(median(y))}$, and $h_2^*$ is the mean, ${tex(mean(y))}$. "
            f"Higher powers move on towards the midrange, so ${' < '.join(MINIMISERS[::side])}$."
        )
    if draw.level == 3:
        parts += [largest_miss(low, high), root_limit(low, high, h)]
        steps.append(
            rf"**The largest miss** is to one of the extremes, so it is $\max(h - {low}, {high} - h)$. The $p$-th "
            f"root undoes the power and takes the factor $1/n$ towards 1. That leaves the largest miss, here {worst}."
        )
    return content(
        text=[
            rf"{story.setting} {MODEL} It misses a reading by $\lvert y_i - h \rvert$. For a power $p \ge 1$, the "
            "average loss over the $n$ readings is",
            r"$$R_p(h) = \frac{1}{n}\sum_{i=1}^{n} \lvert y_i - h \rvert^p,$$",
            "and $h_p^*$ is the constant that makes it smallest.",
        ],
        data={"y": (story.y, y)},
        given={"at": h},
        figures=[dot_plot(y, story.y)],
        parts=parts,
        hints=[
            "Take the size of each miss before you raise it to the power, so that no loss is negative.",
            "Compare $2^p$ with $3^p$ for a large $p$. Which of the misses still matter?",
            "The largest miss is always to the smallest reading or to the largest. Make those two misses equal.",
        ],
        solution=steps,
        solution_figures=[centres_figure(y, story.y, ["absolute", "squared", "max"])],
    )


def cubes(y: list[int], h: Number) -> Number:
    return sum((each - h) ** 3 for each in y)


def formula(y: list[int]) -> Part:
    n, total = len(y), " + ".join(f"abs({each} - h)^3" for each in y)
    known = [
        ("bars-lost", f"({total.replace('abs', '')})/{n}", BARS_LOST),
        common("sum-for-mean", total),
        common("n-minus-one", f"({total})/{n - 1}"),
    ]
    prompt = "Put in the readings, and write $R_3(h)$ as a formula in $h$. There is no need to simplify it."
    return expression("formula", prompt, "R_3(h)", f"({total})/{n}", known, {"h": "real"})


def limit_of(y: list[int]) -> Part:
    known: list[NumberMistake] = [
        ("half-range-for-midrange", least("max", y), "That is half the range, a distance. This part asks for a place."),
        common("mean-for-midrange", mean(y), hint="It is best for $p = 2$."),
        common("median-for-midrange", median(y), hint="It is best for $p = 1$."),
        *[("extreme-for-midrange", end, "From there the other extreme is missed badly.") for end in (min(y), max(y))],
    ]
    prompt = r"Which value, $h_\infty^*$, does $h_p^*$ approach as $p$ grows without bound?"
    return number("limit", prompt, r"h_\infty^*", midrange(y), known)


def least_miss(y: list[int]) -> Part:
    known: list[NumberMistake] = [
        common("minimiser-for-minimum", midrange(y), hint="How far off is its worst prediction?"),
        ("range-for-half-range", max(y) - min(y), "That is the whole range. A constant inside it misses by less."),
    ]
    prompt = "Every constant has a largest miss among the readings. How small can that be made?"
    rule = f"max(<limit> - {min(y)}, {max(y)} - <limit>)"
    return number("least-miss", prompt, "", least("max", y), known, follows=[rule])


def in_order(draw: Draw, side: int) -> Part:
    prompt = "For these readings, the four constants move steadily one way as $p$ grows. Order them, smallest first."
    key = [f"${name}$" for name in MINIMISERS[::side]]
    return order(
        draw,
        "order",
        prompt,
        key,
        [common("skew-reversed", key[::-1], "a high power", "a low one", hint="Your order is the wrong way round.")],
    )


def largest_miss(low: int, high: int) -> Part:
    feedback = "That is the miss to one extreme. For some constants the other is further away."
    known = [("one-extreme", f"abs({end} - h)", feedback) for end in (low, high)]
    prompt = r"Write the largest miss of any constant $h$ as a formula in $h$. You may use $\max(a, b)$."
    return expression("largest-miss", prompt, "", f"max(h - {low}, {high} - h)", known, {"h": "real"})


def root_limit(low: int, high: int, h: int) -> Part:
    nearer, further = sorted([h - low, high - h])
    known: list[NumberMistake] = [
        ("one-extreme", nearer, "That is the miss to the nearer extreme."),
        ("least-for-value", Fraction(high - low, 2), f"That is the limit at the best constant, not at {h}."),
    ]
    prompt = f"Which value does $R_p({h})^{{1/p}}$ approach as $p$ grows without bound?"
    return number("root-limit", prompt, "", further, known, follows=[f"<largest-miss at h={h}>"])
