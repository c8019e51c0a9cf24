from fractions import Fraction
from itertools import accumulate

from exercises.families.other_losses._constants import Stretch, all_between, best_stretch, corners_of, risk_figure
from exercises.families.shared.constants import MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import expression, number, set_of
from exercises.families.shared.writing import paragraphs, quotient, table, tex
from exercises.solver import Problem, dot, mean, median

TITLE = "Weighted loss"
SUMMARY = "Let some readings count more than others: the weighted mean and median, and what one growing weight does."
LEVELS = (
    "The weighted mean and median of four readings.",
    "Six readings, at times with an exact tie, and one weight that grows.",
    "Seven readings, and the weights at which one reading takes over.",
)
# With five readings, a tie nearly always takes in the plain median, and would hide that mistake.
OPTIONS = {"readings": Option("Number of readings", ["4", "6", "7", "8"])}

STORIES = [
    ("Several gauges measure the same rainfall. A more trusted gauge has a larger weight.", "rainfall (mm)"),
    ("A shop records delivery times. A more recent delivery has a larger weight.", "delivery time (days)"),
    ("A student's quizzes are marked out of 15. A longer quiz has a larger weight.", "mark"),
    ("Several builders estimate the length of a job. A more experienced one has a larger weight.", "estimate (days)"),
]
BY_COUNT = "You divided by the number of readings. A weighted mean divides by the total of the weights."


def make(draw: Draw) -> Content:
    setting, heading = draw.settle("story", STORIES)
    n = draw.readings(draw.by_level(4, 6, 7))
    y, v = draw.unsorted(draw.distinct(range(1, 16), n)), draw.several(range(1, 6), n)
    ordered, weights = zip(*sorted(zip(y, v, strict=True)), strict=True)
    running = list(accumulate(weights))
    require((sum(v) / 2 in running) == (draw.level > 1 and draw.settle("tie", [True, False])))
    total, absolute = dot(v, y), Problem("constant", "absolute", y, weights=v)
    centre, middle = total / sum(v), best_stretch(absolute)
    grown = draw.pick([place for place in range(n) if min(y) < y[place] < max(y)])

    parts = [
        number(
            "mean",
            r"Which constant minimises $R_\text{sq}(h)$?",
            "h^*",
            centre,
            [
                common("weights-ignored", mean(y)),
                ("count-for-weights", total / n, BY_COUNT),
                common("sum-for-mean", total, "the weighted total of the readings", hint="It still has to be divided."),
                common("losses-swapped", middle.middle, "a weighted median", "absolute"),
                common("minimum-for-minimiser", Problem("constant", "squared", y, weights=v).risk(centre)),
            ],
        ),
        all_between(
            "median",
            r"Find every constant that minimises $R_\text{abs}(h)$. Give a number or an interval.",
            middle,
            [common("weights-ignored", median(y)), common("losses-swapped", centre, "the weighted mean")],
        ),
    ]
    steps = [
        r"**Squared loss.** The slope is 0 where $\sum v_i (y_i - h) = 0$, which gives the weighted mean:",
        rf"$$h^* = \frac{{\sum v_i y_i}}{{\sum v_i}} = {quotient(total, sum(v))}.$$",
        "**Absolute loss.** The slope follows the weight below $h$ minus the weight above it. So sort the readings.",
        table({"y_i": ordered, "v_i": weights, r"\text{weight so far}": running}),
        halfway(middle, sum(v)),
    ]
    for extension in [growing, taking_over][: draw.level - 1]:
        more, working = extension(y, v, grown)
        parts += more
        steps.append(working)
    return content(
        text=[
            f"{setting} {MODEL} Reading $y_i$ has the weight $v_i$. Here are two ways to average the weighted losses:",
            r"$$R_\text{sq}(h) = \frac{1}{n}\sum_{i=1}^{n} v_i (y_i - h)^2,$$",
            r"$$R_\text{abs}(h) = \frac{1}{n}\sum_{i=1}^{n} v_i \lvert y_i - h \rvert.$$",
        ],
        data={"y": (heading, y), "v": ("weight", v)},
        given={"grown": y[grown]} if draw.level > 1 else {},
        parts=parts,
        hints=[
            "A reading with a weight of 3 counts as much as three copies of it would.",
            "Under squared loss, set the slope to 0 and solve for $h$. Under absolute loss, compare the total weight "
            "below $h$ with the total weight above it.",
            "Sort the readings and add up their weights from the left. See where the sum reaches half of the total.",
        ],
        solution=steps,
        solution_figures=[risk_figure(absolute.risk, corners_of(y), middle, "average weighted absolute loss")],
    )


def halfway(best: Stretch, weight: int) -> str:
    half = f"Half of all the weight is ${tex(Fraction(weight, 2))}$. The weight so far"
    if best.low == best.high:
        return f"{half} jumps past that at one reading, so {best.in_words()}."
    return f"{half} lands exactly on that, so the average is flat up to the next reading: {best.in_words()} is best."


def growing(y: list[int], v: list[int], place: int) -> tuple[list[Part], str]:
    reading, others, rest = y[place], sum(v) - v[place], dot(v, y) - v[place] * y[place]
    top = f"{rest} + {reading}t"
    formula = expression(
        "formula",
        f"Replace the weight of the reading {reading} by a positive number $t$. "
        r"Write the constant that minimises $R_\text{sq}(h)$ as a formula in $t$.",
        "h^*",
        f"({top})/({others} + t)",
        [
            ("count-for-weights", f"({top})/{len(y)}", BY_COUNT),
            ("old-total", f"({top})/{sum(v)}", "You divided by the old total of the weights. It changes with $t$ too."),
            (
                "old-weight-kept",
                f"({dot(v, y)} + {reading}t)/({sum(v)} + t)",
                "You added $t$ to the old weight. It takes that weight's place.",
            ),
        ],
        {"t": "positive"},
    )
    limit = number(
        "limit",
        "Which number does that constant approach as $t$ grows without limit?",
        "",
        reading,
        [
            common("value-at-zero", rest / others, "the best constant with $t$", hint="Try a very large $t$."),
            ("largest-reading", max(y), "That is the largest reading. Ask which reading gains the weight."),
        ],
        follows=["<formula at t=1000000000>"],
    )
    return [formula, limit], paragraphs(
        f"**One weight grows.** The other readings have a weight of {others} and a weighted total of {rest}, so",
        rf"$$h^* = \frac{{{top}}}{{{others} + t}}.$$",
        f"For a large $t$ only the terms in $t$ matter, and $h^*$ approaches {reading}.",
    )


def taking_over(y: list[int], v: list[int], place: int) -> tuple[list[Part], str]:
    sides = [
        sum(weight for value, weight in zip(y, v, strict=True) if sign * (value - y[place]) > 0) for sign in (-1, 1)
    ]
    gap = max(sides) - min(sides)
    require(gap)
    part = set_of(
        "takeover",
        f"For which values of that weight $t$ is $h = {y[place]}$ the only constant that minimises "
        r"$R_\text{abs}(h)$? Give an inequality in $t$.",
        "",
        f"({gap}, inf)",
        [
            ("tie-forgotten", f"[{gap}, inf)", "Check your end point. Is that reading the only best constant there?"),
            (
                "outweighs-all",
                f"({sum(sides)}, inf)",
                "It need not outweigh all the rest: the two sides offset each other.",
            ),
        ],
        "t",
    )
    return [part], (
        f"**Taking over.** The weights below and above {y[place]} are {sides[0]} and {sides[1]}. It is the only "
        f"best constant when $t$ and the lighter side outweigh the heavier side: $t + {min(sides)} > {max(sides)}$, or "
        f"$t > {gap}$."
    )
