from fractions import Fraction
from itertools import permutations

from exercises.families.other_losses._constants import (
    Stretch,
    all_between,
    best_stretch,
    corners_of,
    risk_figure,
)
from exercises.families.shared.constants import MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.parts import NumberMistake, any_between, number, set_of
from exercises.families.shared.writing import listing, quotient, terms, tex
from exercises.solver import Problem, mean, median

TITLE = "Unequal costs"
SUMMARY = "Find the best constant when predicting too little and predicting too much cost different amounts."
LEVELS = (
    "Five readings: a slope, the best constant and its average cost.",
    "Six readings, and new costs under which a whole stretch may be best.",
    "Eight readings, and a cost of zero as well.",
)
OPTIONS = {"readings": readings_option(5, 8)}

STORIES = [
    ("A baker notes the demand for dough on several days, to decide how much to mix.", "demand (kg)", "kilogram"),
    ("A café notes how much soup is asked for on several days, to decide how much to make.", "demand (L)", "litre"),
    ("A workshop notes the electricity used on several days, to decide how much to buy ahead.", "energy (kWh)", "kWh"),
    ("A builder notes how long several jobs took, to decide how long to hire a pump for.", "time (hours)", "hour"),
]
COSTS = [costs for costs in permutations(range(1, 8), 2) if max(costs) >= 2 * min(costs)]


def make(draw: Draw) -> Content:
    setting, heading, unit = draw.settle("story", STORIES)
    n = draw.readings(draw.by_level(5, 6, 8))
    y = draw.unsorted(draw.distinct(range(2, 21), n))
    short, over = draw.pick([(a, b) for a, b in COSTS if n * a % (a + b)])
    problem = costed(y, short, over)
    best = best_stretch(problem)
    least, h = problem.risk(best.low), best.low
    trial = draw.pick([value for value in range(min(y), max(y)) if value not in y] or [min(y) - 1])
    below = sum(value < trial for value in y)
    slope = Fraction(over * below - short * (n - below), n)
    lacking, spare = sum(max(value - h, 0) for value in y), sum(max(h - value, 0) for value in y)

    parts = [
        number(
            "slope",
            f"What is the slope of $R$ at $h = {trial}$?",
            f"R'({trial})",
            slope,
            [
                common("costs-swapped", Fraction(short * below - over * (n - below), n)),
                common("sign", -slope, hint="Raising $h$ shrinks each shortfall and enlarges each excess."),
                common("sum-for-mean", slope * n, "the slope of the total cost"),
                common("value-for-slope", problem.risk(trial), "average cost"),
            ],
        ),
        any_between(
            "best",
            "Which constant makes $R(h)$ smallest? If several do, give any one.",
            "h^*",
            *best,
            [*wrong_centres(y, short, over), common("minimum-for-minimiser", least)],
        ),
        number(
            "least",
            "What is the average cost at that constant, in euros?",
            "R(h^*)",
            least,
            [
                common("costs-swapped", costed(y, over, short).risk(h)),
                ("costs-ignored", Fraction(lacking + spare, n), "That is the average miss. Put a price on each miss."),
                *averaging(least, n),
                common("minimiser-for-minimum", h),
            ],
            follows=[cost_formula(y, short, over, "<best>")],
        ),
    ]
    steps = [
        f"**The slope.** In order, the readings are {listing(sorted(y))}. As $h$ rises by a unit, each reading below "
        f"it costs €{over} more, and each reading above it costs €{short} less. "
        f"At $h = {trial}$ the counts are {below} below and {n - below} above, so",
        rf"$$R'({trial}) = \frac{{{over} \cdot {below} - {short} \cdot {n - below}}}{{{n}}} = {tex(slope)}.$$",
        f"**The best constant.** {turning_point(n, short, over, best)}",
        f"**Its cost.** There the shortfalls add up to {lacking} and the excesses to {spare}. The total cost is "
        rf"${short} \cdot {lacking} + {over} \cdot {spare}$, so $R(h^*) = {quotient(least * n, n)}$.",
    ]
    extensions = [repriced(draw, y, (short, over))] if draw.level > 1 else []
    extensions += [one_side_free(draw, y)] if draw.level > 2 else []
    return content(
        text=f"{setting} {MODEL} If $h$ is below a reading, each {unit} of shortfall costs €{short}. If $h$ is "
        f"above it, each {unit} of excess costs €{over}. $R(h)$ is the average cost over the readings.",
        data={"y": (heading, y)},
        given={"shortfall": short, "excess": over},
        parts=[*parts, *(part for part, _ in extensions)],
        hints=[
            "Raise $h$ a little. What happens to the cost of a reading above it, and to the cost of one below it?",
            "The slope of $R$ depends only on how many readings lie on each side of $h$, and on the two costs.",
            "Sort the readings, and find the slope in each gap. $R$ is lowest where the slope stops being negative.",
        ],
        solution=[*steps, *(working for _, working in extensions)],
        solution_figures=[risk_figure(problem.risk, corners_of(y), best, "average at the first costs (€)")],
    )


def costed(y: list[int], short: int, over: int) -> Problem:
    return Problem("constant", "pinball", y, tau=Fraction(short, short + over), weights=[short + over] * len(y))


def cost_formula(y: list[int], short: int, over: int, h: str) -> str:
    costs = (f"{short + over} abs({value} - {h}) + ({short - over}) ({value} - {h})" for value in y)
    return f"({' + '.join(costs)})/{2 * len(y)}"


def wrong_centres(y: list[int], short: int, over: int) -> list[NumberMistake]:
    return [
        common("costs-swapped", best_stretch(costed(y, over, short)).middle),
        common("median", median(y), "when the two costs are equal"),
        common("plain-mean", mean(y)),
    ]


def turning_point(n: int, short: int, over: int, best: Stretch) -> str:
    balance = (
        f"With $k$ readings below $h$, the slope has the sign of ${terms((over, 'k'), (-short, f'({n} - k)'))}$. "
        f"That would be 0 at $k = {quotient(n * short, short + over)}$"
    )
    if best.low == best.high:
        passed = n * short // (short + over) + 1
        return (
            f"{balance}. So the slope turns positive as $h$ passes sorted reading number {passed}: {best.in_words()}."
        )
    return f"{balance}, a whole number. So $R$ is flat across that gap, and {best.in_words()} is best."


def repriced(draw: Draw, y: list[int], before: tuple[int, int]) -> tuple[Part, str]:
    is_flat = draw.settle("flat", [True, True, False])
    short, over = draw.pick([(a, b) for a, b in COSTS if (len(y) * a % (a + b) == 0) == is_flat])
    require(short * before[1] != over * before[0])
    best = best_stretch(costed(y, short, over))
    prompt = (
        f"Suppose instead that a unit of shortfall costs €{short} and a unit of excess costs €{over}. "
        "Find every best constant. Give a number or an interval."
    )
    part = all_between("repriced", prompt, best, wrong_centres(y, short, over))
    return part, f"**New costs.** {turning_point(len(y), short, over, best)}"


def one_side_free(draw: Draw, y: list[int]) -> tuple[Part, str]:
    sides = {"excess": (max(y), f"[{max(y)}, inf)", r"\ge"), "shortfall": (min(y), f"(-inf, {min(y)}]", r"\le")}
    free, costly = draw.settle("free", list(permutations(sides)))
    edge, key, relation = sides[free]
    part = set_of(
        "free",
        f"Suppose now that {free} is free, and only {costly} has a cost. Find every real $h$ that is best. "
        "Give a number, an interval or an inequality.",
        "",
        key,
        [
            common("one-of-several", str(edge)),
            common("costs-swapped", sides[costly][1]),
            common("no-minimum", "none", hint="No cost is negative, so any constant that costs nothing is best."),
        ],
    )
    return (
        part,
        f"**Free {free}.** Every $h {relation} {edge}$ leaves no {costly} and costs nothing. Any other costs more.",
    )
