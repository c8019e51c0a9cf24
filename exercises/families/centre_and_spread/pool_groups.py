from fractions import Fraction
from typing import NamedTuple

from exercises.families.centre_and_spread._centres import (
    TWO_LOSSES,
    all_medians,
    centres_figure,
    least_working,
    medians_working,
    on_one_scale,
    parabola,
    two_lists,
    with_whole_mean,
)
from exercises.families.shared.constants import MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.losses import risk_name
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.parts import expression, number
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import ends_within, grid, listing, paragraphs, quotient, tex
from exercises.solver import mean, median, variance

TITLE = "Pooling two groups"
SUMMARY = "Join two lists of different lengths, and find the best constants and the least risk of the whole."
LEVELS = (
    "Two short lists: the pooled risk and the best constants.",
    "Eight readings in all, and the least squared loss too.",
    "Two long lists, known only by their sizes, means and variances.",
)

SIZES_SWAPPED = "Each list is weighted by the size of the other. Use its own."


class Group(NamedTuple):
    size: int
    mean: Fraction
    variance: Fraction

    def risk(self, h: Fraction) -> Fraction:
        return self.variance + (h - self.mean) ** 2


def make(draw: Draw) -> Content:
    story = draw.settle("story", READINGS)
    sizes = draw.shuffled(draw.by_level([3, 4], [3, 5], draw.pick([[10, 40], [20, 30], [10, 30], [15, 35]])))
    lists = two_short_lists(draw, sizes) if draw.level < 3 else {}
    if lists:
        y, z = (Group(len(each), mean(each), variance(each)) for each in lists.values())
    else:
        y, z = (Group(size, Fraction(draw.pick(range(10, 31))), Fraction(draw.pick(range(2, 13)))) for size in sizes)
    n, h, lowest = whole = join(y, z)
    require(ends_within(h, 1) and 0 < abs(y.mean - z.mean) <= 10)
    joined = [value for each in lists.values() for value in each]

    parts = [pooled_risk(y, z), best_constant(y, z, whole)]
    steps = [
        f"**The pooled risk.** The lists have the total losses ${y.size}a$ and ${z.size}b$, over {n} readings. So the "
        rf"average is $\frac{{{y.size}a + {z.size}b}}{{{n}}}$.",
        f"**Squared loss** is least at the mean of all the readings. The lists have the means {y.mean} and {z.mean}, "
        rf"so the total is ${y.size} \cdot {y.mean} + {z.size} \cdot {z.mean}$, and $h^* = {quotient(h * n, n)}$.",
    ]
    if draw.level > 1:
        parts.append(least_risk(y, z, whole))
        steps.append(f"**The least loss.** {least_working('squared', joined) if lists else from_summaries(y, z)}")
    figures = []
    if lists:
        halfway = mean(map(median, lists.values()))
        prompt = "Which constants make the average absolute loss of the joined list least?"
        feedback = "That is halfway between the two medians. Sort all the readings together."
        parts.append(all_medians("medians", prompt, joined, ("mean-of-medians", str(halfway), feedback)))
        steps.append(f"**Absolute loss.** The two medians are not enough. {medians_working(joined)}")
        figures = on_one_scale(*two_lists(lists["y"], lists["z"], story.y), centres_figure(joined, f"both: {story.y}"))
    else:
        parts.append(whole_risk(y, z, whole))
        steps.append(f"**At any constant**, the same rule for the joined list gives ${parabola(h, lowest)}$.")
    return content(
        text=[
            f"{story.setting} The readings are kept in two lists, $y$ and $z$, which are now joined.",
            f"{MODEL} {TWO_LOSSES}",
            "" if lists else summary(y, z, story.y),
        ],
        data={name: (story.y, readings) for name, readings in lists.items()},
        given={} if lists else {"y": listing(y), "z": listing(z)},
        parts=parts,
        hints=[
            "Averages cannot be added, but totals can. Turn each list's average back into a total first.",
            "Treat the joined list as one list. Its best constant need not be best for either part of it.",
            "A list's average squared loss at $h$ is its variance plus the squared distance from $h$ to its mean.",
        ],
        solution=steps,
        solution_figures=figures,
    )


def two_short_lists(draw: Draw, sizes: list[int]) -> dict[str, list[int]]:
    """The gap between their means is one that keeps the pooled mean short."""
    low, high = (with_whole_mean(draw, size, range(1, 13)) for size in sizes)
    shift = int(mean(low) - mean(high)) + draw.by_level(7, draw.pick([4, 8]))
    require(min(high) + shift > 0)
    return dict(zip("yz", draw.shuffled([low, [value + shift for value in high]]), strict=True))


def pooled(y: Group, z: Group, of_y: Fraction, of_z: Fraction) -> Fraction:
    return (y.size * of_y + z.size * of_z) / (y.size + z.size)


def join(y: Group, z: Group) -> Group:
    h = pooled(y, z, y.mean, z.mean)
    return Group(y.size + z.size, h, pooled(y, z, y.risk(h), z.risk(h)))


def summary(y: Group, z: Group, label: str) -> str:
    return paragraphs(
        f"The table summarises the {label} in each list.",
        grid(["List", "Size", "Mean", "Variance"], [("$y$", *y), ("$z$", *z)]),
        "A variance divides by its list's size.",
    )


def from_summaries(y: Group, z: Group) -> str:
    n, h, lowest = join(y, z)
    of_y, of_z = (f"${each.variance} + {tex(abs(h - each.mean))}^2 = {tex(each.risk(h))}$" for each in (y, z))
    return (
        "A list's average squared loss is its variance plus the squared distance from $h$ to its mean. At "
        f"$h = {tex(h)}$ that is {of_y} for $y$, and {of_z} for $z$. Pooling the two gives ${quotient(n * lowest, n)}$."
    )


def pooled_risk(y: Group, z: Group) -> Part:
    n, total = y.size + z.size, f"{y.size} a + {z.size} b"
    known = [
        common("mean-of-means", "(a + b)/2"),
        ("weights-swapped", f"({z.size} a + {y.size} b)/{n}", SIZES_SWAPPED),
        ("averages-added", "a + b", "Averages do not add up. Totals do."),
        common("sum-for-mean", total),
        common("n-minus-one", f"({total})/{n - 1}"),
    ]
    prompt = (
        "Suppose that a constant has the average loss $a$ on the list $y$, and $b$ on the list $z$. "
        "Write its average loss on the joined list as a formula in $a$ and $b$."
    )
    return expression("pooled", prompt, "R", f"({total})/{n}", known, {"a": "positive", "b": "positive"})


def best_constant(y: Group, z: Group, whole: Group) -> Part:
    known = [
        common("mean-of-means", (y.mean + z.mean) / 2),
        ("weights-swapped", pooled(y, z, z.mean, y.mean), SIZES_SWAPPED),
        common("sum-for-mean", whole.mean * whole.size, "the total of the readings", "their number"),
        common("minimum-for-minimiser", whole.variance),
    ]
    prompt = "Which constant makes the average squared loss of the joined list least?"
    rule = f"<pooled at a={y.mean}; b={z.mean}>/<pooled at a=1; b=1>"  # the student's weights, scaled to add up to 1
    return number("mean", prompt, "h^*", whole.mean, known, follows=[rule])


def own_pooled_risk(y: Group, z: Group, h: str) -> str:
    return f"<pooled at a={y.variance} + ({h} - {y.mean})^2; b={z.variance} + ({h} - {z.mean})^2>"


def least_risk(y: Group, z: Group, whole: Group) -> Part:
    n, h, lowest = whole
    apart = "That scores each list at its own mean. One constant must now serve both."
    known = [
        ("gap-ignored", pooled(y, z, y.variance, z.variance), apart),
        ("mean-of-variances", (y.variance + z.variance) / 2, f"{apart} The lists also differ in size."),
        common("mean-of-means", (y.risk(h) + z.risk(h)) / 2),
        *averaging(lowest, n),
        common("minimiser-for-minimum", h),
    ]
    prompt = "What is the average squared loss of the joined list at that constant?"
    rules = [f"{lowest} + (<mean> - {h})^2", own_pooled_risk(y, z, "<mean>")]
    return number("least", prompt, risk_name("squared", "h^*"), lowest, known, follows=rules)


def whole_risk(y: Group, z: Group, whole: Group) -> Part:
    within = parabola(whole.mean, pooled(y, z, y.variance, z.variance))
    known = [
        common("mean-of-means", f"({parabola(y.mean, y.variance)} + {parabola(z.mean, z.variance)})/2"),
        ("gap-ignored", within, "The gap between the two means adds to the loss at every constant."),
    ]
    prompt = "Write the average squared loss of the joined list as a formula in $h$."
    key, rules = parabola(whole.mean, whole.variance), ["(h - <mean>)^2 + <least>", own_pooled_risk(y, z, "h")]
    return expression("formula", prompt, risk_name("squared", "h"), key, known, {"h": "real"}, follows=rules)
