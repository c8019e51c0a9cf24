from fractions import Fraction

from exercises.families.absolute_loss._kinks import (
    MODEL,
    all_minimisers,
    bottom,
    risk_graph,
    slopes_table,
)
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import ListMistake, NumberMistake, Rule, number, numbers
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import listing, plain, tex
from exercises.figures import Figure
from exercises.solver import Problem, median, middle_pair

TITLE = "Reading the graph of absolute loss"
SUMMARY = "Recover the readings, their repeats and the best constants from the corners and slopes of the graph."
LEVELS = (
    "All the readings differ.",
    "Four corners, with repeats, and the slopes are given.",
    "Five corners, and the slopes must come from the graph.",
)
OPTIONS = {"bottom": Option("The bottom of the graph", ["pointed", "flat"])}

WIDTH = 8  # the widest axis that has a tick at every whole number
LIFT = 0.2  # raises a height's label clear of the sloping line
LIKELY_COUNTS = range(1, 7)
# How often each of three values is read. No two of these have their bottom in the same place.
PATTERNS = [(3, 1, 1), (2, 1, 1), (1, 2, 1), (1, 1, 2), (1, 1, 3)]


def make(draw: Draw) -> Content:
    story, is_flat = draw.settle("story", READINGS), draw.option("bottom") == "flat"
    left = draw.pick(range(13))
    ends, places = (left, left + WIDTH), range(left + 1, left + WIDTH)
    n = draw.by_level(4, 6, 8) if is_flat else draw.by_level(5, 5, 7)
    single, *values = draw.distinct(places, draw.by_level(n, 4, 5))
    y = sorted([single, *values, *draw.several(values, n - 1 - len(values))])
    repeated, (low, high) = max(values, key=y.count), middle_pair(sorted(y))
    require((low < high) == is_flat)
    problem = Problem("constant", "absolute", y)
    other_values = sorted(draw.distinct(places, 3))
    require(not set(other_values) <= set(y))
    candidates = [
        [value for value, count in zip(other_values, pattern, strict=True) for _ in range(count)]
        for pattern in draw.distinct(PATTERNS, 4)
    ]
    other = draw.pick(candidates)

    parts = [all_minimisers(y, [common("minimum-for-minimiser", problem.risk(median(y)))])]
    clue, counting = "All the readings differ.", []
    if draw.level > 1:
        parts += [size(y), repeats(y, repeated)]
        clue = f"Exactly one reading equals {single}."
        counting = [
            "**How many.** The slope of a piece is its rise over its run.",
            slopes_table(y),
            f"A reading turns the slope of its loss from $-1$ to $+1$, so it raises the slope of $R$ by $2/n$. At "
            f"{single} the slope rises by ${tex(Fraction(2, n))}$, so $n = {n}$. At {repeated} it rises by "
            f"${tex(Fraction(2 * y.count(repeated), n))}$, which takes {y.count(repeated)} readings. "
            "Every other corner is counted in the same way.",
        ]
    parts += [readings(problem, y, repeated), matching(candidates, other)]
    return content(
        text=[
            f"{story.setting} {MODEL}",
            "Graph 1 shows $R$ for these readings. Every corner has a dot, labelled with its height. "
            f"{clue} Graph 2 is for the last part only.",
            f"These are the slopes of Graph 1.\n\n{slopes_table(y)}" if draw.level == 2 else "",
        ],
        given={"single": single, "repeated": repeated} if draw.level > 1 else {},
        figures=[labelled("Graph 1", y, story.y, ends), labelled("Graph 2", other, story.y, ends)],
        parts=parts,
        hints=[
            "The loss of one reading is a V. Where is its point, and what does that do to the average?",
            "Far to the left the slope of $R$ is $-1$, and far to the right it is $+1$. Every reading gives an equal "
            "share of that change.",
            "So a corner that changes the slope twice as much holds twice as many readings. The graph is lowest in "
            "the middle of the sorted readings.",
        ],
        solution=[
            f"**The bottom.** {bottom(y)}",
            *counting,
            f"**The readings.** $R$ bends at the readings and nowhere else, so they are {listing(y)}.",
            f"**Graph 2.** {bottom(other)} Of the lists offered, only {listing(other)} has its middle there.",
        ],
    )


def labelled(title: str, y: list[int], label: str, ends: tuple[int, int]) -> Figure:
    figure, problem = risk_graph(y, label, ends), Problem("constant", "absolute", y)
    figure["notes"] = [{"text": plain(problem.risk(int(h))), "at": [h, top + LIFT]} for h, top in figure["points"]]
    return {**figure, "title": title, "description": f"{title}. {figure['description']}"}


def size(y: list[int]) -> Part:
    known: list[NumberMistake] = [
        common("jump-halved", Fraction(len(y), 2)),
        common("repeats-dropped", len(set(y)), "corner", hint="One corner can hold several readings."),
    ]
    return number("size", "How many readings are there?", "n", len(y), known)


def repeats(y: list[int], value: int) -> Part:
    count = y.count(value)
    known: list[NumberMistake] = [
        common("jump-halved", 2 * count),
        common("repeats-dropped", 1, "corner", hint="Compare its change in slope with what one reading makes."),
    ]
    prompt = f"How many of them equal {value}?"
    return number("repeats", prompt, r"\text{count}", count, known, follows=[f"{count} <size>/{len(y)}"])


def readings(problem: Problem, y: list[int], repeated: int) -> Part:
    values = sorted(set(y))
    heights = [problem.risk(value) for value in values]
    feedback = "Those are the heights of the corners, which are losses. Readings lie along the other axis."
    known: list[ListMistake] = [("heights-for-data", heights, feedback)]
    if sorted(heights) != heights:
        known.append(("heights-for-data", sorted(heights), feedback))
    rules: list[Rule] = []
    if values != y:
        known += [
            common("repeats-dropped", values, "corner", hint="A sharper change in slope holds more readings."),
            common("jump-halved", sorted(y + y)),
        ]
        rest = [value for value in y if value != repeated]
        rules += [(listing(sorted(rest + [repeated] * count)), f"<repeats> = {count}") for count in LIKELY_COUNTS]
        rules.append((listing(values), f"<size> = {len(values)}"))
    prompt = "List all the readings behind Graph 1, smallest first, each as often as it was read."
    return numbers("readings", prompt, "y", y, known, length=(1, 20), follows=rules)


def matching(candidates: list[list[int]], right: list[int]) -> Part:
    known = [
        ("repeats-misplaced", listing(each), f"For those readings, {bottom(each)} Compare that with Graph 2.")
        for each in candidates
        if each != right
    ]
    prompt = "Graph 2 shows $R$ for another set of readings. Which?"
    return choice("match", prompt, [listing(each) for each in candidates], listing(right), known)
