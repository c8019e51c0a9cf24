from fractions import Fraction

from exercises.families.absolute_loss._kinks import (
    MODEL,
    SLOPE_RULE,
    all_minimisers,
    bottom,
    risk_graph,
    slopes_table,
)
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.losses import risk_formula
from exercises.families.shared.mistakes import averaging, common, suspected
from exercises.families.shared.options import choice
from exercises.families.shared.parts import NumberMistake, Rule, interval, number
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import listing, quotient, tex
from exercises.solver import Problem, mean, median, middle_pair

TITLE = "Every best constant"
SUMMARY = "Find the median, decide whether it alone is best under absolute loss, and give every constant that is."
LEVELS = (
    "Five or six readings, with no repeats unless the middle pair ties.",
    "Seven or eight readings, with repeats.",
    "A table of six values and how often each was read.",
)
OPTIONS = {"middle": Option("The middle of the readings", ["single", "tied", "apart"])}

NONE, ONE, TWO, MANY = "None", "Exactly one", "Exactly two", "Infinitely many"


def make(draw: Draw) -> Content:
    story, middle = draw.settle("story", READINGS), draw.option("middle", ["single", "tied", "apart", "apart"])
    y = readings(draw, middle)
    n, values, (low, high) = len(y), sorted(set(y)), middle_pair(sorted(y))
    require(high - low > 1 if middle == "apart" else low == high)
    centre = median(y)
    risk = Problem("constant", "absolute", y).risk(centre)

    wrong_medians: list[NumberMistake] = [common("losses-swapped", mean(y))]
    wrong_sets: list[tuple[str, object, str]] = [*wrong_medians]
    rules: list[Rule] = ["<median>"] if low == high else []
    unsorted, once_each = common("unsorted-middle", y), common("repeats-dropped", values)
    for id, listed, feedback in draw.by_level([unsorted], [unsorted, once_each], [once_each]):
        pair = sorted(middle_pair(listed))
        wrong_medians.append((id, mean(pair), feedback))
        wrong_sets.append((id, interval(*pair), feedback))
        rules.append((interval(*pair), f"<median> = {mean(pair)}"))
    if low < high:
        feedback = "That is one of two middle readings. By convention the median is halfway between them."
        wrong_medians += [("one-middle", end, feedback) for end in (low, high)]

    tabled = draw.level == 3
    counts = f" The value $v_i$ in the table was read $k_i$ times, which makes {n} readings in all." if tabled else ""
    distances = [abs(value - centre) for value in sorted(y)]
    return content(
        text=f"{story.setting}{counts} {MODEL}",
        data={"v": (story.y, values), "k": ("times read", [*map(y.count, values)])} if tabled else {"y": (story.y, y)},
        parts=[
            number("median", "What is the median of the readings?", r"\text{median}", centre, wrong_medians),
            how_many(low < high),
            all_minimisers(y, [*wrong_sets, common("minimum-for-minimiser", risk)], rules),
            least(y, risk),
        ],
        hints=[
            "Write out all the readings in order, with every repeat.",
            "Nudging $h$ towards the side with more readings lowers the loss. What if both sides have as many?",
            "Look at the middle reading, or the middle two. For the loss, average the distances to a best constant.",
        ],
        solution=[
            f"**The median.** In order, the {n} readings are {listing(sorted(y))}. "
            + (f"The middle one is {low}." if n % 2 else f"The middle two are {low} and {high}.")
            + f" So the median is ${tex(centre)}$.",
            f"**Every best constant.** {SLOPE_RULE}",
            slopes_table(y),
            bottom(y),
            f"**The least loss.** The distances to the median are {listing(distances)}. Their average is "
            f"$R(h^*) = {quotient(sum(distances), n)}$.",
        ],
        solution_figures=[risk_graph(y, story.y)],
    )


def readings(draw: Draw, middle: str) -> list[int]:
    n = draw.by_level(6, 8, 14) - (middle == "single")
    different = draw.by_level(n - (middle == "tied"), 6, 6)
    values = sorted(draw.distinct(range(1, 20), different))
    # At the first level a repeat is there only to tie the middle pair.
    repeats = draw.several(values[2:3] if draw.level == 1 else values, n - different)
    return draw.unsorted(values + repeats)


def least(y: list[int], risk: Fraction) -> Part:
    centre, values = median(y), set(y)
    known = [*averaging(risk, len(y)), common("minimiser-for-minimum", centre)]
    if len(values) < len(y) - 1:  # dropping a single repeat can look like dividing by n - 1
        known.append(common("repeats-dropped", mean(abs(value - centre) for value in values)))
    rule = risk_formula("absolute", y, ["<median>"] * len(y))
    return number("least", "What is the smallest value of $R$?", "R(h^*)", risk, known, follows=[rule])


def how_many(is_flat: bool) -> Part:
    known = [("no-zero-slope", NONE, "A lowest point needs no slope of 0. It can be a corner.")]
    if is_flat:
        known += [
            suspected("midpoint-only", ONE, "The median is one number only by convention. Try a constant near it."),
            suspected("ends-only", TWO, "Work out the loss between your two constants as well."),
        ]
    else:
        feedback = "Constants tie for best only if the sorted readings have two middle ones that differ."
        known += [("tie-assumed", option, feedback) for option in (TWO, MANY)]
    prompt = "How many different constants make $R$ smallest?"
    return choice("how-many", prompt, [NONE, ONE, TWO, MANY], MANY if is_flat else ONE, known)
