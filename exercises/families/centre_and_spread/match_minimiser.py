from collections import Counter
from fractions import Fraction

from exercises.families.centre_and_spread._centres import BEST, CENTRE, MODEL, ZERO_ONE, marked
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.options import choice
from exercises.families.shared.parts import drag
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import Number, listing, paragraphs, quotient, series, tex
from exercises.figures import Figure
from exercises.questions.model import Content, Part
from exercises.risk import median, midrange

TITLE = "Match the loss to its minimiser"
SUMMARY = "Pair four ways of scoring a constant with the value, or the mark on a histogram, that is best for each."
LEVELS = (
    "Seven readings and five values to choose from.",
    "Five marks on a skewed histogram, and one best constant to drag.",
    "A histogram whose centres are not in the usual order.",
)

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
    decoy = draw.pick([value for value in range(min(y), max(y) + 1) if value not in centres.values()])
    places = dict(zip("ABCDE", sorted([*centres.values(), decoy]), strict=True))
    options = {place: str(place) if draw.level == 1 else f"mark {name}, at {place}" for name, place in places.items()}
    parts = [best_for(loss, centres, decoy, options) for loss in draw.shuffled(list(SCORE))]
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
        far = max(min(y), max(y), key=lambda end: (y.count(end) == 1, abs(end - centres["absolute"])))
        rest = [value for value in y if value != far]
        parts.append(dragged(y, far, rest, shape))
        steps.append(
            f"**Without {far}**, the readings run from {min(rest)} to {max(rest)}. The largest miss is least halfway "
            f"between those, at ${tex(midrange(rest))}$."
        )
    return {
        "text": paragraphs(
            f"{story.setting} {'The histogram shows the readings, all whole numbers.' if figures else ''}",
            rf"{MODEL} It misses a reading $y_i$ by $\lvert y_i - h \rvert$. That is the absolute loss, and its square "
            f"is the squared loss. {ZERO_ONE}",
        ),
        "data": series(y=y),
        "headings": {"y": story.y},
        "given": {},
        "figures": figures,
        "parts": parts,
        "hints": [
            "Ask what each score cares about: exact hits, the side that a reading is on, its distance, or the worst.",
            "The four best constants are the mean, the median, the midrange and the mode, in some order.",
            "The more a score punishes a large miss, the more its best constant depends on the readings far out.",
        ],
        "solution": paragraphs(*steps),
        "solution_figures": [marked(shape, {CENTRE[loss]: centre for loss, centre in centres.items()})],
    }


def readings(draw: Draw) -> list[int]:
    """Their four centres are different whole numbers."""
    counts = draw.by_level([2, 1, 1, 1, 1, 1], [3, 2, 1, 1, 1, 1], [3, 2, 1, 1, 1, 1])
    values = draw.distinct(range(1, draw.by_level(16, 16, 25)), len(counts))
    if draw.level < 3:
        values.sort(reverse=draw.settle("tail on the left", [True, False]))
    y = [value for value, count in zip(values, counts, strict=True) for _ in range(count)]
    y[-1] -= (sum(y) + len(y) // 2) % len(y) - len(y) // 2  # to the nearest whole mean
    require(y[-1] > 0 and y.count(y[-1]) == 1 and (min(y) + max(y)) % 2 == 0)
    centres = [BEST[loss](y) for loss in ("zero-one", "absolute", "squared", "max")]
    is_usual_order = sorted(centres) in (centres, centres[::-1])
    require(len(set(centres)) == len(centres) and is_usual_order == (draw.level < 3))
    return draw.unsorted(y)


def best_for(loss: str, centres: dict[str, int], decoy: int, options: dict[int, str]) -> Part:
    known = [("decoy", options[decoy], "That value is best for none of the four scores.")]
    for other in centres:
        if {loss, other} == {"squared", "absolute"}:
            feedback = "Far readings pull the best constant towards them under squared loss, not under absolute loss."
            known.append(("skew-reversed", options[centres[other]], feedback))
        elif other != loss:
            feedback = f"That value {PROPERTY[other]}. This score cares about something else."
            known.append((f"{CENTRE[other]}-for-{CENTRE[loss]}", options[centres[other]], feedback))
    prompt = f"Which constant makes {SCORE[loss]} smallest?"
    return choice(loss, prompt, list(options.values()), options[centres[loss]], known)


def dragged(y: list[int], far: int, rest: list[int], shape: Figure) -> Part:
    require(y.count(far) == 1)
    step = Fraction(1, 4)
    known: list[tuple[str, Number, str]] = [
        ("old-centre", midrange(y), f"That was best before. Without {far}, one of the extremes has changed."),
        ("median-for-midrange", median(rest), "That is the middle of the readings. Only the worst miss counts here."),
    ]
    prompt = f"The reading {far} turns out to be a fault and is dropped. Which constant now makes {SCORE['max']} least?"
    return drag("dragged", prompt, "h^*", midrange(rest), known, shape, (min(y), max(y), step))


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
