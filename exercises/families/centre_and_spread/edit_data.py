from fractions import Fraction

from exercises.families.centre_and_spread._centres import (
    TWO_LOSSES,
    all_medians,
    centres_figure,
    least,
    least_mistakes,
    least_working,
    medians_working,
    on_one_scale,
    risk_rule,
    with_whole_mean,
)
from exercises.families.shared.constants import MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option
from exercises.families.shared.losses import OTHER, risk_name
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import among_mistakes
from exercises.families.shared.parts import NumberMistake, any_between, interval, number, set_of
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import paragraphs, quotient
from exercises.solver import mean, median, middle_pair

TITLE = "Editing the data"
SUMMARY = "See what adding, dropping, mistyping or repeating readings does to the best constants and the least risk."
LEVELS = (
    "One reading is added or dropped, and every reading is repeated.",
    "Also the new least squared loss, and a reading typed a hundred times too large.",
    "Also the new least absolute loss, and how far one unknown error can move the median.",
)
OPTIONS = {"edit": Option("The first change", ["add", "drop"])}


Stage = tuple[list[Part], str]  # parts, and their solution


def make(draw: Draw) -> Content:
    story, is_added = draw.settle("story", READINGS), draw.option("edit") == "add"
    new = with_whole_mean(draw, draw.settle("new size", draw.by_level([4], [5, 6], [6])), range(1, 20))
    if is_added:
        *y, reading = new
        change = f"A new reading, {reading}, is added."
    else:
        reading = draw.pick([value for value in range(1, 20) if value not in new])
        place = draw.pick(range(len(new)))
        y, change = [*new[:place], reading, *new[place:]], f"The reading {reading} is dropped."
    stages = [edited(draw.level, change, y, new), repeated(draw)]
    if draw.level > 1:
        stages.insert(1, mistyped(y))
    if draw.level == 3:
        stages.append(one_unknown_error(y))
    return content(
        text=[
            f"{story.setting} {MODEL} {TWO_LOSSES}",
            "Each change below starts afresh from the readings in the table.",
        ],
        data={"y": (story.y, y)},
        given={"added" if is_added else "dropped": reading},
        parts=[part for parts, _ in stages for part in parts],
        hints=[
            "Write out the changed list, and count how many readings it has now.",
            "Squared loss is least at the mean, which depends on the total. Absolute loss is least in the middle of "
            "the sorted list, which depends on the order.",
            "With an even number of readings, try a few constants between the middle two.",
        ],
        solution=[solution for _, solution in stages],
        solution_figures=on_one_scale(
            centres_figure(y, f"{story.y}, as in the table"), centres_figure(new, f"{story.y}, after the first change")
        ),
    )


def edited(level: int, change: str, y: list[int], new: list[int]) -> Stage:
    known: list[NumberMistake] = [
        common("old-n", Fraction(sum(new), len(y))),
        common("old-centre", mean(y)),
        common("losses-swapped", median(new), "the median", "absolute"),
        common("sum-for-mean", sum(new), "the total of the readings", "their number"),
        common("minimum-for-minimiser", least("squared", new)),
    ]
    parts = [
        number("mean", f"{change} Which constant now makes the average squared loss least?", "h^*", mean(new), known),
        all_medians(
            "medians",
            "After that change, which constants make the average absolute loss least?",
            new,
            common("old-centre", interval(*middle_pair(sorted(y)))),
        ),
    ]
    steps = [
        f"**{change}** Squared loss is least at the mean of the {len(new)} readings, ${quotient(sum(new), len(new))}$.",
        medians_working(new),
    ]
    for loss, after in [("squared", "mean"), ("absolute", "medians")][: level - 1]:
        prompt = f"After that change, how small can the average {loss} loss be made?"
        # After an addition, dividing by n - 1 is dividing by the old n.
        known = [each for each in least_mistakes(loss, new) if each[0] != "n-minus-one" or len(y) > len(new)]
        known.append(common("old-n", least(loss, new) * len(new) / len(y)))
        rule = risk_rule(loss, new, after), f"<{after}> > 0"  # which holds of a single number, never of an interval
        parts.append(number(f"least-{loss}", prompt, risk_name(loss, "h^*"), least(loss, new), known, follows=[rule]))
        steps.append(least_working(loss, new))
    return parts, paragraphs(*steps)


def mistyped(y: list[int]) -> Stage:
    top, (low, high) = max(y), middle_pair(sorted(y))
    wild = [100 * top if value == top else value for value in y]
    for_mean = [
        common("old-centre", mean(y), hint="Under squared loss every reading pulls."),
        ("all-scaled", 100 * mean(y), "Only one reading has grown, not all of them."),
        ("added-for-moved", mean([*y, 100 * top]), "The wrong value replaces a reading. It is not an extra."),
    ]
    for_median = [
        common("median-follows-outlier", mean(wild)),
        ("all-scaled", 100 * median(y), "Only one reading has grown. Sort the new list."),
    ]
    squared = f"Instead, {top} is typed as {100 * top}. Which constant now makes the average squared loss least?"
    absolute = "With that typing error, which constant makes the average absolute loss least? If several do, give one."
    parts = [
        number("wild-mean", squared, "h^*", mean(wild), for_mean),
        any_between("wild-median", absolute, "h^*", low, high, for_median),
    ]
    return parts, (
        f"**The typing error** takes the mean to ${quotient(sum(wild), len(y))}$. The largest reading is still the "
        f"largest, so the middle stays put. {medians_working(wild)}"
    )


def repeated(draw: Draw) -> Stage:
    times, loss = draw.pick([3, 4, 5]), draw.pick(list(OTHER))
    same = "It stays the same."
    known = [
        common("sum-for-mean", f"It is multiplied by {times}.", "true of the total loss", "$n$, which grows too"),
        ("total-not-updated", f"It is divided by {times}.", "There are more readings, but each has a loss to add."),
        common("n-minus-one", "It falls a little."),
    ]
    prompt = f"Instead, every reading is listed {times} times. What happens to the least average {loss} loss?"
    return [among_mistakes(draw, "repeated", prompt, same, known)], (
        f"**Repeating** multiplies both the total loss and the number of readings by {times}. Every constant keeps its "
        "average loss, so the least one stays the same."
    )


def one_unknown_error(y: list[int]) -> Stage:
    centre = len(y) // 2
    low, high = sorted(y)[centre - 1], sorted(y)[centre + 1]
    known = [
        ("median-never-moves", str(median(y)), "The median does move if a reading crosses from one side to the other."),
        common("median-follows-outlier", "(-inf, inf)", "is true of", hint="Try a huge value, and sort the list."),
        ("whole-range", interval(min(y), max(y)), "One reading cannot move the middle of the list that far."),
        common("ends-excluded", f"({low}, {high})", hint="Check whether they can be reached."),
    ]
    prompt = "Instead, any one reading is replaced by any number. Give the set of values that the median could take."
    return [set_of("bounds", prompt, "", interval(low, high), known)], (
        "**One replacement** shifts the middle of the sorted list by at most one place. Sending the largest reading "
        f"far down makes the median {low}, and sending the smallest far up makes it {high}. Moving the middle reading "
        f"gives everything between: $[{low}, {high}]$."
    )
