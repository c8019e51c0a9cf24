from dataclasses import dataclass
from fractions import Fraction

from exercises.families.centre_and_spread._centres import (
    MODEL,
    TWO_LOSSES,
    all_medians,
    least_working,
    marked,
    medians_working,
    parabola,
    two_lists,
    with_whole_mean,
)
from exercises.families.shared import mistakes
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.losses import risk_name
from exercises.families.shared.parts import expression, number
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import ends_within, paragraphs, quotient, series, tex, typed
from exercises.figures import dot_plot
from exercises.questions.model import Content, Part
from exercises.risk import mean, median, variance

TITLE = "Pooling two groups"
SUMMARY = "Join two lists of different lengths, and find the best constants and the least risk of the whole."
LEVELS = (
    "Two short lists: the pooled risk and the best constants.",
    "Eight readings in all, and the least squared loss too.",
    "Two long lists, known only by their sizes, means and variances.",
)

SIZES_IGNORED = "That gives the two lists an equal say. The longer one holds more of the readings."
SIZES_SWAPPED = "Each list is weighted by the size of the other. Use its own."


@dataclass(frozen=True)
class Group:
    size: int
    mean: Fraction
    variance: Fraction

    @property
    def row(self) -> list[str]:
        return [str(self.size), typed(self.mean), typed(self.variance)]

    def risk(self, h: Fraction) -> Fraction:
        return self.variance + (h - self.mean) ** 2


def make(draw: Draw) -> Content:
    story = draw.settle("story", READINGS)
    sizes = draw.shuffled(draw.by_level([3, 4], [3, 5], draw.pick([[10, 40], [20, 30], [10, 30], [15, 35]])))
    lists = {}
    if draw.level < 3:
        lists = two_short_lists(draw, sizes)
        y, z = (Group(len(each), mean(each), variance(each)) for each in lists.values())
    else:
        y, z = (Group(size, Fraction(draw.pick(range(10, 31))), Fraction(draw.pick(range(2, 13)))) for size in sizes)
    n, h = y.size + z.size, pooled(y, z, y.mean, z.mean)
    require(ends_within(h, 1) and 0 < abs(y.mean - z.mean) <= 10)
    joined = [value for each in lists.values() for value in each]

    parts = [pooled_risk(y, z), best_constant(y, z)]
    steps = [
        f"**The pooled risk.** The lists have the total losses ${y.size}a$ and ${z.size}b$, over {n} readings. So the "
        rf"average is $\frac{{{y.size}a + {z.size}b}}{{{n}}}$.",
        rf"**Squared loss** is least at the mean of all the readings. Their total is ${y.size} \cdot {y.mean} + "
        rf"{z.size} \cdot {z.mean}$, from each list's size and mean, so $h^* = {quotient(h * n, n)}$.",
    ]
    if draw.level > 1:
        parts.append(least_risk(y, z, h))
        steps.append(f"**The least loss.** {least_working('squared', joined) if joined else from_summaries(y, z, h)}")
    figures = []
    if joined:
        halfway = mean(map(median, lists.values()))
        prompt = "Which constants make the average absolute loss of the joined list least?"
        feedback = "That is halfway between the two medians. Sort all the readings together."
        parts.append(all_medians("medians", prompt, joined, ("mean-of-medians", str(halfway), feedback)))
        steps.append(f"**Absolute loss.** The two medians are not enough. {medians_working(joined)}")
        whole = marked(dot_plot(joined, f"joined: {story.y}"), {"mean": h, "median": median(joined)})
        figures = [*two_lists(lists["y"], lists["z"], story.y), whole]
    else:
        parts.append(whole_risk(y, z, h))
        steps.append(
            f"**At any constant**, the same rule for the joined list gives ${parabola(h, least_pooled(y, z))}$."
        )
    return {
        "text": paragraphs(
            f"{story.setting} The readings are kept in two lists, $y$ and $z$, which are now joined.",
            f"{MODEL} {TWO_LOSSES}",
            "" if lists else summary(y, z, story.y),
        ),
        "data": series(**lists),
        "headings": dict.fromkeys(lists, story.y),
        "given": {} if lists else {"y": ", ".join(y.row), "z": ", ".join(z.row)},
        "figures": [],
        "parts": parts,
        "hints": [
            "Averages cannot be added, but totals can. Turn each list's average back into a total first.",
            "Treat the joined list as one list. Its best constant need not be best for either part of it.",
            "A list's average squared loss at $h$ is its variance plus the squared distance from $h$ to its mean.",
        ],
        "solution": paragraphs(*steps),
        "solution_figures": figures,
    }


def two_short_lists(draw: Draw, sizes: list[int]) -> dict[str, list[int]]:
    """The gap between their means is one that keeps the pooled mean short."""
    low, high = (with_whole_mean(draw, size, range(1, 13)) for size in sizes)
    shift = int(mean(low) - mean(high)) + draw.by_level(7, draw.pick([4, 8]))
    require(min(high) + shift > 0)
    return dict(zip("yz", draw.shuffled([low, [value + shift for value in high]]), strict=True))


def pooled(y: Group, z: Group, of_y: Fraction, of_z: Fraction) -> Fraction:
    return (y.size * of_y + z.size * of_z) / (y.size + z.size)


def summary(y: Group, z: Group, label: str) -> str:
    rows = [f"| ${name}$ | {' | '.join(group.row)} |" for name, group in (("y", y), ("z", z))]
    table = "\n".join(["| List | Readings | Mean | Variance |", "| - | - | - | - |", *rows])
    return paragraphs(
        f"Here is a summary of the {label}.", table, "Each variance divides by the number of readings in its list."
    )


def least_pooled(y: Group, z: Group) -> Fraction:
    h = pooled(y, z, y.mean, z.mean)
    return pooled(y, z, y.risk(h), z.risk(h))


def from_summaries(y: Group, z: Group, h: Fraction) -> str:
    n = y.size + z.size
    of_y, of_z = (f"${each.variance} + {tex(abs(h - each.mean))}^2 = {tex(each.risk(h))}$" for each in (y, z))
    return (
        "A list's average squared loss is its variance plus the squared distance from $h$ to its mean. "
        f"At $h = {tex(h)}$ that is {of_y} for $y$, and {of_z} for $z$. "
        f"Pooling the two gives ${quotient(n * least_pooled(y, z), n)}$."
    )


def pooled_risk(y: Group, z: Group) -> Part:
    n, total = y.size + z.size, f"{y.size} a + {z.size} b"
    known = [
        ("mean-of-means", "(a + b)/2", SIZES_IGNORED),
        ("weights-swapped", f"({z.size} a + {y.size} b)/{n}", SIZES_SWAPPED),
        ("averages-added", "a + b", "Averages do not add up. Totals do."),
        ("sum-for-mean", total, mistakes.SUM_FOR_MEAN),
        ("n-minus-one", f"({total})/{n - 1}", mistakes.N_MINUS_ONE),
    ]
    prompt = (
        "Suppose that a constant has the average loss $a$ on the list $y$, and $b$ on the list $z$. "
        "Write its average loss on the joined list as a formula in $a$ and $b$."
    )
    return expression("pooled", prompt, "R", f"({total})/{n}", known, {"a": "positive", "b": "positive"})


def best_constant(y: Group, z: Group) -> Part:
    h = pooled(y, z, y.mean, z.mean)
    known = [
        ("mean-of-means", (y.mean + z.mean) / 2, SIZES_IGNORED),
        ("weights-swapped", pooled(y, z, z.mean, y.mean), SIZES_SWAPPED),
        ("sum-for-mean", h * (y.size + z.size), "That is the total of the readings. Divide it by how many there are."),
        mistakes.minimum_for_minimiser(least_pooled(y, z), "constant"),
    ]
    return number("mean", "Which constant makes the average squared loss of the joined list least?", "h^*", h, known)


def least_risk(y: Group, z: Group, h: Fraction) -> Part:
    n, lowest = y.size + z.size, least_pooled(y, z)
    apart = "That scores each list at its own mean. One constant must now serve both."
    known = [
        ("gap-ignored", pooled(y, z, y.variance, z.variance), apart),
        ("mean-of-variances", (y.variance + z.variance) / 2, f"{apart} The lists also differ in size."),
        ("mean-of-means", (y.risk(h) + z.risk(h)) / 2, SIZES_IGNORED),
        *mistakes.averaging(lowest, n),
        mistakes.minimiser_for_minimum(h, "constant"),
    ]
    prompt = "What is the average squared loss of the joined list at that constant?"
    rule = f"{lowest} + (<mean> - {h})^2"
    return number("least", prompt, risk_name("squared", "h^*"), lowest, known, follows=[rule])


def whole_risk(y: Group, z: Group, h: Fraction) -> Part:
    within, lowest = pooled(y, z, y.variance, z.variance), least_pooled(y, z)
    halves = f"({parabola(y.mean, y.variance)} + {parabola(z.mean, z.variance)})/2"
    known = [
        ("mean-of-means", halves, SIZES_IGNORED),
        ("gap-ignored", parabola(h, within), "The gap between the two means adds to the loss at every constant."),
    ]
    prompt = "Write the average squared loss of the joined list as a formula in $h$."
    label, rule = risk_name("squared", "h"), "(h - <mean>)^2 + <least>"
    return expression("formula", prompt, label, parabola(h, lowest), known, {"h": "real"}, follows=[rule])
