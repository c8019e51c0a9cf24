from itertools import pairwise

from exercises.families.centre_and_spread._centres import TWO_LOSSES, ZERO_ONE, least, least_working
from exercises.families.centre_and_spread._puzzles import Task, impossible_claim, unknown_for_mean, unknown_for_median
from exercises.families.shared.constants import CENTRE, MODEL
from exercises.families.shared.content import Content, content
from exercises.families.shared.draw import Draw, Option
from exercises.families.shared.losses import OTHER
from exercises.families.shared.mistakes import common, suspected
from exercises.families.shared.parts import TextMistake, any_numbers
from exercises.families.shared.writing import listing, tex, typed
from exercises.solver import mean, median

TITLE = "Make up the data"
SUMMARY = "Invent readings with stated best constants or a stated least risk, or see that there are none."
LEVELS = (
    "A list with two stated centres, and the unknown reading that gives a stated mean.",
    "A list that may be impossible, a stated least risk, and every unknown reading that gives a stated median.",
    "Also three centres in a stated order, and an unknown reading that may have one value or none.",
)
OPTIONS = {"loss": Option("Loss whose least average is stated", list(OTHER))}

QUANTITIES = [
    "the temperature at dawn, in °C",
    "how late a train is, in minutes",
    "a river's height above its usual level, in cm",
    "the time that a clock gains in a week, in seconds",
]


def make(draw: Draw) -> Content:
    tasks = [two_centres(draw), unknown_for_mean(draw) if draw.level == 1 else unknown_for_median(draw)]
    if draw.level > 1:
        tasks.insert(1, stated_risk(draw))
    if draw.level == 3:
        tasks.insert(2, three_centres(draw))
    tasks.append(impossible_claim(draw))
    return content(
        text=[
            f"You are to make up readings of {draw.settle('story', QUANTITIES)}. {MODEL} {TWO_LOSSES} {ZERO_ONE} "
            "The best constant is the one with the least average loss.",
            "Each part stands alone. Readings may repeat, and may be fractions or, unless ruled out, negative. Any "
            "list that fits exactly is right, so do not round. Where nothing fits, answer *none*.",
        ],
        given={name: value for _, _, given in tasks for name, value in given.items()},
        parts=[part for part, _, _ in tasks],
        hints=[
            "The best constant is the mean under squared loss, the median under absolute loss and the mode under 0–1.",
            "Draw a box for each reading, in sorted order. A median fixes the middle box, and a mean fixes the total.",
            "Fill the other boxes as simply as you can. If even the most extreme choice falls short, nothing fits.",
        ],
        solution=[f"**({letter})** {solution}" for letter, (_, solution, _) in zip("abcde", tasks, strict=False)],
    )


def best_is(loss: str, h: int) -> TextMistake:
    centre = CENTRE[loss]
    return f"wrong-{centre}", f"{centre}(y) = {h}", f"Under {loss} loss your list is best at its {centre}, not at {h}."


def two_centres(draw: Draw) -> Task:
    centre, is_possible = draw.pick(range(6, 15)), draw.level == 1 or draw.settle("is possible", [True, False])
    means = draw.by_level(range(centre + 1, centre + 6), range(2, centre), range(2, centre))
    average = draw.pick([each for each in means if (5 * each >= 3 * centre) == is_possible])
    example = [0, 0, centre, centre, 5 * average - 2 * centre] if is_possible else None
    conditions = [
        ("negative-reading", "min(y) >= 0", "One of your readings is negative."),
        suspected(
            "losses-swapped",
            f"abs(mean(y) - {centre}) + abs(median(y) - {average}) > 0",
            "Your list has the two best constants the wrong way round.",
        ),
        best_is("absolute", centre),
        best_is("squared", average),
    ]
    prompt = (
        f"Give five readings, none negative, whose best constant is {average} under squared loss and {centre} under "
        "absolute loss."
    )
    solution = f"The middle reading must be {centre}, and the total $5 \\cdot {average} = {5 * average}$. " + (
        f"One such list is {listing(example)}."
        if example
        else f"But the three largest readings already add up to at least {3 * centre}, so there is no such list."
    )
    part = any_numbers("centres", prompt, "", example, conditions, (5, 5))
    return part, solution, {"mean": str(average), "median": str(centre)}


def stated_risk(draw: Draw) -> Task:
    loss, h = draw.option("loss"), draw.pick(range(6, 15))
    near = draw.pick(range(4))
    far = near + 2
    example = [h - far, h - near, h + near, h + far]
    lowest = least(loss, example)
    spread = {"squared": "var(y)", "absolute": "mean(abs(y_i - median(y)))"}[loss]
    # With four readings, every constant between the middle two is best under absolute loss.
    among_best = ("wrong-median", f"max(#(y_i < {h}), #(y_i > {h})) <= 2", f"Most of your list is on one side of {h}.")
    conditions = [
        best_is(loss, h) if loss == "squared" else among_best,
        common("sum-for-mean", f"4 {spread} != {lowest}", "your list's total loss"),
        common("n-minus-one", f"4 {spread} != {3 * lowest}"),
        ("spread-too-small", f"{spread} >= {lowest}", "The constant fits, but your readings lie too close to it."),
        ("spread-too-large", f"{spread} <= {lowest}", "The constant fits, but your readings lie too far from it."),
    ]
    prompt = f"Give four readings whose average {loss} loss is least at $h = {h}$, and is ${tex(lowest)}$ there."
    solution = (
        f"Put the readings in pairs either side of {h}, so that it is best. The four losses must add up to "
        f"${tex(4 * lowest)}$. One such list is {listing(example)}. {least_working(loss, example)}"
    )
    part = any_numbers("spread", prompt, "", example, conditions, (4, 4))
    return part, solution, {"loss": loss, "best": str(h), "least": str(lowest)}


def three_centres(draw: Draw) -> Task:
    mode, side = draw.pick(range(13, 21)), draw.pick([1, -1])
    distances = {
        ("mode", "median", "mean"): [0, 0, 1, 2, 12],
        ("mode", "mean", "median"): [0, 0, 4, 5, 6],
        ("mean", "mode", "median"): [],
    }
    outwards = draw.pick(list(distances))
    names, example = outwards[::side], sorted(mode + side * each for each in distances[outwards])
    rivals = ", ".join(f"#(y_i = y_{place}) abs(sign(y_{place} - {mode}))" for place in range(1, 6))
    value = {"mode": str(mode), "median": "median(y)", "mean": "mean(y)"}
    conditions = [
        ("wrong-mode", f"max({rivals}) < #(y_i = {mode})", f"{mode} must occur more often than any other reading."),
        *(
            ("centres-out-of-order", f"{value[low]} < {value[high]}", f"Your {low} is not below your {high}.")
            for low, high in pairwise(names)
        ),
    ]
    prompt = f"Give five readings whose only mode is {mode}, with {' < '.join(names)}."
    solution = (
        "Three equal readings would make the mode the median, so the mode occurs twice. For the median to lie "
        f"{'above' if side > 0 else 'below'} it, the other three readings must all lie on that side. "
    ) + (
        f"One such list is {listing(example)}, with the median {median(example)} and the mean {typed(mean(example))}."
        if example
        else "Then the mean lies on that side too, so there is no such list."
    )
    part = any_numbers("order", prompt, "", example or None, conditions, (5, 5))
    return part, solution, {"mode": str(mode), "order": " < ".join(names)}
