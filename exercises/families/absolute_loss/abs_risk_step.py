from fractions import Fraction
from itertools import pairwise

from exercises.families.absolute_loss._kinks import (
    MODEL,
    SIGN,
    SLOPE_RULE,
    counted_slope,
    risk_graph,
    slope,
    wrong_slopes,
)
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, number
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import bracketed, listing, tex
from exercises.solver import Problem, mean

TITLE = "Stepping along the absolute loss"
SUMMARY = "Get from one average absolute loss to another with most readings unknown, and find their mean from a third."
LEVELS = (
    "No reading lies on the way.",
    "The step passes one reading, and both slopes are asked for first.",
    "A step to the left past three readings, two of them equal, with no slopes asked for.",
)


def make(draw: Draw) -> Content:
    story, n = draw.settle("story", READINGS), 10  # so that every loss is a short decimal
    left = draw.pick(range(12, 19))
    right = left + draw.pick(range(5, 9))
    first, second = draw.distinct(range(left + 1, right), 2)
    passed = sorted(draw.by_level([], [first], [first, first, second]))
    below = draw.pick(range(2, n - len(passed) - 1))
    above = n - below - len(passed)
    y = [*draw.several(range(left - 7, left), below), *passed, *draw.several(range(right + 1, right + 8), above)]
    problem = Problem("constant", "absolute", y)
    start, end = (right, left) if draw.level == 3 else (left, right)
    side, limit = draw.settle("limit", [("below", left - 8), ("above", right + 8)])
    stops = sorted({start, *passed, end}, reverse=end < start)
    pieces = [(here, there, Fraction(here + there, 2)) for here, there in pairwise(stops)]

    parts = [slope_at("slope", y, start, [])] if draw.level < 3 else []
    if draw.level == 2:
        parts.append(slope_at("end-slope", y, end, [f"<slope> + 2/{n}"]))
    parts += [risk_at(problem, y, stops, len(parts)), mean_from(problem, side, limit)]
    between = draw.by_level("", f"- one of them is {first};\n", f"- three of them are {listing(passed)};\n")
    given = {"below": below, "above": above, "start": start, "end": end, "limit": limit}
    sign = "+" if side == "below" else "-"
    return content(
        text=[
            f"{story.setting} {MODEL}",
            f"The list of the {n} readings is lost, but it is known that",
            f"- {below} of them are below {left};\n{between}- the other {above} are above {right};\n"
            f"- $R({start}) = {tex(problem.risk(start))}$.",
        ],
        given={**given, "risk": problem.risk(start), "limit-risk": problem.risk(limit), "passed": listing(passed)},
        parts=parts,
        hints=[
            "Move $h$ by 1 without passing a reading. How does each miss change? You need only know its side.",
            "$R$ is straight between readings. On each straight piece it changes by the slope times the step in $h$.",
            "When all the readings are on one side of $h$, you can drop the bars, and average what is left.",
        ],
        solution=[
            f"**The slopes.** {SLOPE_RULE}",
            "\n".join(f"- From {here} to {there} it is ${counted_slope(y, h)}$." for here, there, h in pieces),
            f"**The step.** Start from $R({start})$, and on each piece add the slope times the change in $h$.",
            "\n".join(
                rf"- $R({there}) = {tex(problem.risk(here))} + {bracketed(slope(y, h))} \cdot "
                f"{bracketed(there - here)} = {tex(problem.risk(there))}$"
                for here, there, h in pieces
            ),
            f"**The mean.** No reading is {side} {limit}, so all the misses there have one sign, and their average "
            f"size is the distance from {limit} to the mean:",
            rf"$$\bar y = {limit} {sign} {tex(problem.risk(limit))} = {tex(mean(y))}.$$",
        ],
        solution_figures=[risk_graph(y, story.y, (left, right))],
    )


def slope_at(id: str, y: list[int], h: int, follows: list[str]) -> Part:
    right = slope(y, h)
    known = wrong_slopes(right, len(y))
    if follows:
        known += [
            ("one-slope-throughout", right - Fraction(2, len(y)), "A reading has changed sides on the way here."),
            common("jump-halved", right - Fraction(1, len(y))),
        ]
    return number(id, f"What is the slope of $R$ at $h = {h}$?", f"R'({h})", right, known, follows=follows)


def risk_at(problem: Problem, y: list[int], stops: list[int], slopes_asked: int) -> Part:
    """The loss at the last stop, from that at the first. The stops between them are readings."""
    start, end = stops[0], stops[-1]
    known_risk, risk = problem.risk(start), problem.risk(end)
    change, straight = risk - known_risk, known_risk + slope(y, start) * (end - start)
    require(change)
    known: list[NumberMistake] = [
        common("sign", known_risk - change, hint=SIGN),
        common("sum-for-mean", known_risk + change * len(y), "what the slope of the total loss would give"),
        ("change-only", change, f"That is how much the loss changes. Add it to $R({start})$."),
    ]
    if len(stops) > 2:
        one_slope = "You kept one slope all the way. It changes at each reading that $h$ passes."
        known += [
            ("one-slope-throughout", straight, one_slope),
            ("one-slope-throughout", known_risk + slope(y, end) * (end - start), one_slope),
            common("jump-halved", (straight + risk) / 2),
        ]
    else:
        known.append(("step-ignored", known_risk + slope(y, start), "That is a step of 1. This step is longer."))
    rules = [f"{risk - slope(y, start) * (end - start)} + {end - start} <slope>"] if slopes_asked else []
    if slopes_asked == 2:
        rules.append(f"{known_risk} + {stops[1] - start} <slope> + {end - stops[1]} <end-slope>")
    return number("risk", f"What is the average absolute loss at $h = {end}$?", f"R({end})", risk, known, follows=rules)


def mean_from(problem: Problem, side: str, limit: int) -> Part:
    centre, risk = mean(problem.y), problem.risk(limit)
    known: list[NumberMistake] = [
        common("sign", 2 * limit - centre, hint=f"The mean cannot be {side} {limit} when no reading is."),
        ("risk-for-mean", risk, f"That is how far the readings are from {limit} on average, not where they are."),
        ("divided-twice", limit + (centre - limit) / len(problem.y), "$R$ is already an average. Do not divide again."),
    ]
    prompt = f"No reading is {side} {limit}, and $R({limit}) = {tex(risk)}$. What is the mean of the readings?"
    return number("mean", prompt, r"\bar y", centre, known)
