"""The tasks of `construct-data` that ask for no list: an unknown reading, and a claim that cannot be true."""

from exercises.families.centre_and_spread._centres import with_whole_mean
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common, suspected
from exercises.families.shared.options import among_mistakes
from exercises.families.shared.parts import TextMistake, part
from exercises.families.shared.writing import listing, paragraphs
from exercises.questions.model import Part
from exercises.solver import mean

Task = tuple[Part, str, dict[str, str]]  # with its solution and the numbers that it states

POSSIBLE = {
    "The mean is above four of the readings.": [1, 1, 1, 1, 6],
    "The median is the smallest reading, but not the largest.": [2, 2, 2, 5, 9],
    "The least average squared loss is below the least average absolute loss.": [1, 1, 1, 1, 2],
    "The mean and the median are equal, and no reading is repeated.": [1, 2, 3, 4, 5],
    "Five different constants tie as best under 0–1 loss.": [1, 2, 4, 7, 9],
    "The mean is not one of the readings, and lies below the median.": [1, 2, 7, 7, 8],
}
IMPOSSIBLE = {
    "The least average 0–1 loss is 1.": "Predicting any one of the readings already hits one in five.",
    "The least average squared loss is 0, but the least average absolute loss is not.": (
        "Either is 0 only when all the readings are equal, and then both are."
    ),
    "Two different constants tie as best under absolute loss.": (
        "With an odd number of readings, any step away from the middle one moves away from most of them."
    ),
    "Two different constants tie as best under squared loss.": "That risk is a parabola, with one lowest point.",
    "The mean is the largest reading, but not the smallest.": "A smaller reading pulls the mean below the largest.",
}


def unknown_reading(y: list[int], h: int, loss: str, key: str, known: list[TextMistake], solution: str) -> Task:
    prompt = (
        f"Five readings are {listing(y)} and an unknown number $u$. For which $u$ does the best "
        f"constant under {loss} loss equal {h}? Give every such value, as a number or an inequality."
    )
    require(len({key, *(answer for _, answer, _ in known)}) > len(known))
    given = {"readings": ", ".join(map(str, y)), "target": str(h), "target_loss": loss}
    # No decimal places are stated: the page would then invite rounding in the lists too, which are checked exactly.
    return part("unknown", "set", prompt, key, known, symbols={"u": "real"}), solution, given


def unknown_for_mean(draw: Draw) -> Task:
    *y, u = whole = with_whole_mean(draw, 5, range(1, 16))
    h = int(mean(whole))
    known = [
        common("old-n", str(4 * h - sum(y)), hint="With $u$ there are five readings, not four."),
        ("target-for-unknown", str(h), "A reading at the target does not pull the mean of the others all the way."),
    ]
    solution = rf"The mean must be {h}, so the total is $5 \cdot {h}$. That leaves $u = {5 * h} - {sum(y)} = {u}$."
    return unknown_reading(y, h, "squared", str(u), known, solution)


def unknown_for_median(draw: Draw) -> Task:
    y = draw.unsorted(draw.distinct(range(2, 21, 2), 4))
    first, second, third, last = sorted(y)
    h = draw.pick([second, third] if draw.level == 2 else [first, second, second + 1, third, last])
    below, above = f"(-inf, {h}]", f"[{h}, inf)"
    key, reason = {
        second: (below, rf"It is {h} exactly when $u \le {h}$."),
        second + 1: (str(h), f"It is {h} only when $u = {h}$."),
        third: (above, rf"It is {h} exactly when $u \ge {h}$."),
    }.get(h, ("none", f"It is never {h}, so there is no such $u$."))
    answers = [
        common("losses-swapped", str(5 * h - sum(y)), f"what makes {h} the mean"),
        ("target-for-unknown", str(h), f"Sort the five readings for $u = {h}$, and for a $u$ on either side of it."),
        suspected("wrong-side", below, "Sort the five readings for a very small $u$, and look at the middle one."),
        suspected("wrong-side", above, "Sort the five readings for a very large $u$, and look at the middle one."),
    ]
    if key in (below, above):
        answers.append(
            common(
                "ends-excluded", key.replace("[", "(").replace("]", ")"), "an end point", hint=f"Try $u = {h}$ itself."
            )
        )
    solution = (
        f"In order the known readings are {listing(sorted(y))}. The median of all five is {second} if $u$ is below "
        f"that, {third} if $u$ is above that, and otherwise $u$ itself. {reason}"
    )
    return unknown_reading(y, h, "absolute", key, [each for each in answers if each[1] != key], solution)


def impossible_claim(draw: Draw) -> Task:
    key, others = draw.pick(list(IMPOSSIBLE)), draw.distinct(list(POSSIBLE), 3)
    known = [common("example-missed", claim, hint=f"Try {listing(POSSIBLE[claim])}.") for claim in others]
    asked = among_mistakes(draw, "impossible", "Which is impossible for five readings?", key, known)
    examples = "\n".join(f"- {claim} For example: {listing(POSSIBLE[claim])}." for claim in others)
    return asked, paragraphs(f"This is impossible: “{key}” {IMPOSSIBLE[key]} The others can happen.", examples), {}
