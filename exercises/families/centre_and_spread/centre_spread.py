from exercises.families.centre_and_spread._centres import (
    TWO_LOSSES,
    centres_figure,
    least,
    least_mistakes,
    least_working,
    two_lists,
    with_whole_mean,
)
from exercises.families.shared.constants import MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.losses import OTHER, risk_name
from exercises.families.shared.mistakes import common, suspected, wrong_sds
from exercises.families.shared.options import among_mistakes, choice
from exercises.families.shared.parts import number
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import equals, root, tex
from exercises.figures import dot_plot
from exercises.solver import mean, median, variance

TITLE = "Spread as the least risk"
SUMMARY = "Find the variance, standard deviation and mean absolute deviation from least average losses, and name them."
LEVELS = (
    "One list of five readings.",
    "Two lists of five with the same centres and different spreads.",
    "Two lists of five, which the two losses rank differently.",
)
OPTIONS = {"named": Option("Loss whose least average is to be named", list(OTHER))}

SPREAD = {"squared": "variance", "absolute": "mean absolute deviation from the median"}
NEAR_NAMES = [
    suspected("sd-for-variance", "standard deviation", "An average loss takes no square root at the end."),
    common("other-constant", "mean absolute deviation from the mean"),
    (
        "median-of-deviations",
        "median absolute deviation from the median",
        "That takes the middle one of the losses. This is their average.",
    ),
]


def make(draw: Draw) -> Content:
    story, named = draw.settle("story", READINGS), draw.option("named")
    y = with_whole_mean(draw, 5, range(4, 19))
    require(mean(y) != median(y))
    lists = {"y": y}
    if draw.level > 1:
        lists = dict(zip("yz", draw.shuffled([y, with_same_centres(draw, y)]), strict=True))
        y = lists["y"]
    sd = root(variance(y))

    parts = [
        least_risk("squared", "y", y),
        number(
            "sd",
            "What is the standard deviation of the list $y$?",
            r"\sigma",
            sd,
            wrong_sds(variance(y), len(y)),
            follows=["sqrt(<squared-y>)"],
        ),
        least_risk("absolute", "y", y),
        name_of(draw, named),
    ]
    steps = [
        f"**Squared loss.** {least_working('squared', y)} This is the {SPREAD['squared']}. Its root is the standard "
        rf"deviation, $\sigma = \sqrt{{{tex(variance(y))}}} {equals(sd)}$.",
        f"**Absolute loss.** {least_working('absolute', y)} This is the {SPREAD['absolute']}.",
    ]
    if z := lists.get("z"):
        parts += [least_risk("squared", "z", z), least_risk("absolute", "z", z), wider(y, z)]
        steps += [
            f"**The list $z$** has the same centres. {least_working('squared', z)} {least_working('absolute', z)}",
            f"**Compare.** The least average loss is larger for {verdict(y, z)}. The best constant says where a list "
            "lies, and the least average loss says how spread out it is. Squaring gives far readings more say in that.",
        ]
    return content(
        text=[
            story.setting + (" There are two lists of readings, $y$ and $z$. Fit each on its own." if z else ""),
            f"{MODEL} {TWO_LOSSES} Every average divides by the number of readings, $n$.",
        ],
        data={name: (story.y, readings) for name, readings in lists.items()},
        given={"named": named},
        figures=[] if z else [dot_plot(y, story.y)],
        parts=parts,
        hints=[
            "Find the best constant first. The two losses have different ones.",
            "Measure squared misses from the mean, and absolute misses from the median. Then average them.",
            "A standard deviation has the units of the readings. An average squared loss has those units squared.",
        ],
        solution=steps,
        solution_figures=two_lists(y, z, story.y) if z else [centres_figure(y, story.y)],
    )


def with_same_centres(draw: Draw, y: list[int]) -> list[int]:
    """Pairs of readings move in opposite directions, and none crosses the middle."""
    lowest, low, centre, high, highest = sorted(y)
    outer = draw.pick([1, 2, 3])
    inner = draw.pick([0, 1]) if draw.level == 2 else -outer - 1
    z = [lowest - outer, low - inner, centre, high + inner, highest + outer]
    require(z == sorted(z) and variance(z) > variance(y))
    return draw.unsorted(z)


def least_risk(loss: str, name: str, y: list[int]) -> Part:
    known = least_mistakes(loss, y)
    if loss == "absolute":
        centre = median(y)
        typical = median(abs(value - centre) for value in y)
        known.append(("median-of-deviations", typical, "That is the middle one of the losses. Take their average."))
    prompt = f"How small can the average {loss} loss of the list ${name}$ be made?"
    return number(f"{loss}-{name}", prompt, risk_name(loss, "h^*"), least(loss, y), known)


def name_of(draw: Draw, loss: str) -> Part:
    known = [common("other-loss", SPREAD[OTHER[loss]], "least average", OTHER[loss]), *NEAR_NAMES]
    return among_mistakes(draw, "name", f"What is the least average {loss} loss of a list called?", SPREAD[loss], known)


def ranking(squared: str, absolute: str) -> str:
    if squared == absolute:
        return f"${squared}$ under both losses"
    return f"${squared}$ under squared loss, and ${absolute}$ under absolute loss"


def verdict(y: list[int], z: list[int]) -> str:
    return ranking(*("y" if least(loss, y) > least(loss, z) else "z" for loss in OTHER))


def wider(y: list[int], z: list[int]) -> Part:
    pairs = [("y", "z"), ("z", "y")]
    rules = {
        ranking(a, b): f"min(<squared-{a}> - <squared-{rival_a}>, <absolute-{b}> - <absolute-{rival_b}>) > 0"
        for a, rival_a in pairs
        for b, rival_b in pairs
    }
    tie = "neither: they are equally spread out"
    known = [
        suspected("minimiser-for-minimum", tie, "Spread is the loss that is left at the best constants."),
        common("spread-reversed", verdict(z, y)),
    ]
    prompt = "Judged by its least average loss, which list is more spread out?"
    return choice("wider", prompt, [*rules, tie], verdict(y, z), known, follows=rules)
