from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise

from exercises.families.centre_and_spread._centres import BEST, ZERO_ONE, marked
from exercises.families.shared.constants import CENTRE, MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, T, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import drag
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import equals, listing, quotient
from exercises.figures import Figure

TITLE = "Match the loss to its minimiser"
SUMMARY = "Pair four ways of scoring a constant with the value, or the mark on a histogram, that is best for each."
LEVELS = (
    "Seven readings and five values to choose from.",
    "Five marks on a skewed histogram, and a best constant to drag once a reading is corrected.",
    "A histogram whose centres are not in the usual order.",
)
OPTIONS = {"dragged": Option("Score whose best constant is dragged", ["squared", "absolute", "max"])}

STEP = Fraction(1, 4)
SCORE = {
    "squared": "the average squared loss",
    "absolute": "the average absolute loss",
    "zero-one": "the average 0–1 loss",
    "max": "the largest miss",
}
PROPERTY = {
    "squared": "balances the distances to the readings on its two sides",
    "absolute": "is the middle one of the sorted readings",
    "zero-one": "is the most common reading",
    "max": "lies halfway between the extremes",
}


def make(draw: Draw) -> Content:
    story, y = draw.settle("story", READINGS), readings(draw)
    centres = {loss: int(best(y)) for loss, best in BEST.items()}
    decoy = decoy_among(draw, [min(y) - 2, *sorted(centres.values()), max(y) + 2])
    places = dict(zip("ABCDE", sorted([*centres.values(), decoy]), strict=True))
    options = {place: str(place) if draw.level == 1 else f"mark {name}, at {place}" for name, place in places.items()}
    keys = {loss: options[centre] for loss, centre in centres.items()}
    parts = [best_for(loss, keys, options[decoy], list(options.values())) for loss in draw.shuffled(list(SCORE))]
    steps = [
        f"In order, the {len(y)} readings are {listing(sorted(y))}.",
        f"- **Squared loss** is least at the mean, ${quotient(sum(y), len(y))}$.\n"
        f"- **Absolute loss** is least at the median, the middle reading: {centres['absolute']}.\n"
        f"- **0–1 loss** is least at the mode, the most common reading: {centres['zero-one']}.\n"
        f"- **The largest miss** is least at the midrange, halfway from {min(y)} to {max(y)}: {centres['max']}.",
        f"The value {decoy} is best for none of them.",
    ]
    shape, figures = histogram(y, story.y), []
    if draw.level > 1:
        figures = [pinned(shape, places)]
        part, working = corrected(draw, y, shape)
        parts.append(part)
        steps.append(working)
    return content(
        text=[
            story.setting + (" The histogram shows the readings, all whole numbers." if figures else ""),
            rf"{MODEL} It misses a reading $y_i$ by $\lvert y_i - h \rvert$. That is the absolute loss, and its square "
            f"is the squared loss. {ZERO_ONE}",
        ],
        data={"y": (story.y, y)},
        figures=figures,
        parts=parts,
        hints=[
            "Ask what each score cares about: exact hits, the side that a reading is on, its distance, or the worst.",
            "The four best constants are the mean, the median, the midrange and the mode, in some order.",
            "The more a score punishes a large miss, the more its best constant depends on the readings far out.",
        ],
        solution=steps,
        solution_figures=[marked(shape, {CENTRE[loss]: centre for loss, centre in centres.items()})],
    )


def readings(draw: Draw) -> list[int]:
    """Their four centres are different whole numbers."""
    counts = draw.by_level([2, 1, 1, 1, 1, 1], [3, 2, 1, 1], [2, 1, 1, 1, 1, 1])
    values = draw.distinct(range(1, draw.by_level(16, 16, 20)), len(counts))
    if draw.level < 3:
        values.sort(reverse=draw.settle("tail on the left", [True, False]))
    y = [value for value, count in zip(values, counts, strict=True) for _ in range(count)]
    y[-1] -= (sum(y) + len(y) // 2) % len(y) - len(y) // 2  # to the nearest whole mean
    require(y[-1] > 0 and y.count(y[-1]) == 1 and (min(y) + max(y)) % 2 == 0)
    centres = [BEST[loss](y) for loss in ("zero-one", "absolute", "squared", "max")]
    is_usual_order = sorted(centres) in (centres, centres[::-1])
    require(len(set(centres)) == len(centres) and is_usual_order == (draw.level < 3))
    return draw.unsorted(y)


def decoy_among(draw: Draw, bounds: list[int]) -> int:
    """Every gap is as likely to hold it, or an option's place in the list would be a clue."""
    below, above = draw.settle("gap", list(pairwise(bounds)))
    require(above - below > 1)
    return draw.pick(range(below + 1, above))


def confusions(loss: str, centres: Mapping[str, T]) -> list[tuple[str, T, str]]:
    """The best constants of the other scores, as mistakes."""
    elsewhere = "It suits another score."
    return [
        common("skew-reversed", centre)
        if {loss, other} == {"squared", "absolute"}
        else common(f"{CENTRE[other]}-for-{CENTRE[loss]}", centre, f"value {PROPERTY[other]}", hint=elsewhere)
        for other, centre in centres.items()
        if other != loss
    ]


def best_for(loss: str, centres: dict[str, str], decoy: str, options: list[str]) -> Part:
    known = [("decoy", decoy, "That value is best for none of the four scores."), *confusions(loss, centres)]
    return choice(loss, f"Which constant makes {SCORE[loss]} smallest?", options, centres[loss], known)


def corrected(draw: Draw, y: list[int], shape: Figure) -> tuple[Part, str]:
    """A lone extreme moves across the middle. Returns the part and its solution."""
    loss, centre = draw.option("dragged"), BEST["absolute"](y)
    far = max(min(y), max(y), key=lambda end: (y.count(end) == 1, abs(end - centre)))
    across = [value for value in range(min(y), max(y) + 1) if (value - centre) * (far - centre) < 0]
    require(y.count(far) == 1 and across)
    right = draw.pick(across)
    new = [right if value == far else value for value in y]
    centres = {each: BEST[each](new) for each in OPTIONS["dragged"].values}
    key, old = centres.pop(loss), BEST[loss](y)
    require(all(abs(place - key) > 2 * STEP for place in centres.values()))
    others = {each: place for each, place in centres.items() if abs(place - old) > 2 * STEP}  # or they would overlap
    known = [common("old-centre", old, "correction"), *confusions(loss, others)]
    prompt = f"The reading {far} was misread, and should be {right}. Which constant now makes {SCORE[loss]} smallest?"
    return drag("dragged", prompt, "h^*", key, known, shape, (min(y) - 1, max(y) + 1, STEP)), (
        f"**With {right} for {far}**, the readings are {listing(sorted(new))}. Their {CENTRE[loss]} "
        f"{PROPERTY[loss]}: $h^* {equals(key)}$."
    )


def histogram(y: list[int], label: str) -> Figure:
    counts = sorted(Counter(y).items())
    heights = ", ".join(f"{count} at {value}" for value, count in counts)
    return {
        "description": f"A histogram of {label}, with columns of height {heights}.",
        "x_label": label,
        "y_label": "number of readings",
        "columns": [[value - 0.5, value + 0.5, count] for value, count in counts],
    }


def pinned(shape: Figure, places: dict[str, int]) -> Figure:
    listed = ", ".join(f"{letter} at {place}" for letter, place in places.items())
    return {
        **shape,
        "pins": [{"label": letter, "x": place} for letter, place in places.items()],
        "description": f"{shape['description']} The marks are {listed}.",
    }
