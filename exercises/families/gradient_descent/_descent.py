"""What the families about gradient descent share: the update, its wording and its usual mistakes."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, TextMistake
from exercises.families.shared.stories import AMOUNTS, LineStory
from exercises.families.shared.writing import Number, bracketed, ends_within, equals, tex
from exercises.figures import Figure, curve

Function = Callable[[Number], Number]

ITERATES = "Gradient descent starts at $w^{(0)}$, and $w^{(t)}$ is where it stands after $t$ steps."
UPDATE = r"w^{(t+1)} = w^{(t)} - \alpha R'(w^{(t)})"
SETTINGS = [
    "A model of a greenhouse's temperature has one parameter $w$.",
    "A model of delivery times has one parameter $w$.",
    "A sensor is calibrated by one parameter $w$.",
    "A forecast of a shop's sales has one parameter $w$.",
]
ALPHA = r"\alpha"
ORDINALS = ("first", "second", "third")


def iterate(t: int | str) -> str:
    return f"w^{{({t})}}"


def steps_of(step: int, low: int, high: int) -> list[Fraction]:
    """The multiples of 1/`step`, from `low` of them to `high`."""
    return [Fraction(count, step) for count in range(low, high + 1)]


def path(slope: Function, start: Number, size: Number, steps: int) -> list[Number]:
    """The start, and the place after each step."""
    places = [start]
    for _ in range(steps):
        places.append(places[-1] - size * slope(places[-1]))
    return places


def wrong_steps(slope: Function, places: Sequence[Number], size: Number) -> list[NumberMistake]:
    """The usual ways to miss the last of these places."""
    *earlier, here, there = places
    known: list[NumberMistake] = [
        common("uphill", 2 * here - there),
        common("step-size-lost", here - slope(here)),
        common("move-for-place", there - here),
    ]
    if earlier and slope(earlier[-1]) != slope(here):
        known.append(common("old-slope-reused", here - size * slope(earlier[-1])))
    return known


def wrong_ranges(limit: Number) -> list[TextMistake]:
    """The usual ways to miss the step sizes strictly between 0 and a limit."""
    ends = "At an end of your range a step leaves the distance to the minimum as it was."
    return [
        *(("range-closed", each.format(limit), ends) for each in ("(0, {}]", "[0, {})", "[0, {}]")),
        (
            "negative-size",
            f"(-inf, {limit})",
            "That includes 0, which never moves, and negative sizes, which go uphill.",
        ),
        ("overshoot-ruled-out", f"(0, {limit / 2}]", "A step may pass the minimum, so long as it ends nearer to it."),
        ("overshoot-ruled-out", f"(0, {limit / 2})", "A step may pass the minimum, so long as it ends nearer to it."),
    ]


def exactly(value: Number) -> str:
    """`= 0.25`, or a fraction with its rounded value."""
    return equals(value) if ends_within(value, 4) else f"= {tex(value)} {equals(value, 3)}"


def steps_working(slope: Function, places: Sequence[Number], size: Number) -> str:
    return "\n".join(
        f"- At ${tex(here)}$ the slope is ${tex(slope(here))}$, so ${iterate(t)} = {tex(here)} - {tex(size)} "
        rf"\cdot {bracketed(slope(here))} {equals(there)}$."
        if ends_within(slope(here), 4)
        else f"- $R'({tex(here)}) {equals(slope(here), 4)}$, so ${iterate(t)} {equals(there)}$."
        for t, (here, there) in enumerate(pairwise(places), start=1)
    )


def path_figure(risk: Function, places: Sequence[Number], outline: Sequence[Number] = ()) -> Figure:
    """The steps, on the graph of the risk. A graph that is no smooth curve gives its corners as `outline`."""
    low, width = min(places), max(places) - min(places)
    across = outline or [low + width * Fraction(k, 16) for k in range(-4, 21)]
    visited = curve("steps", [(w, risk(w)) for w in places])
    listed = ", ".join(f"{float(w):.4g}" for w in places)
    return {
        "description": f"The graph of the average loss, on which the descent visits {listed} in turn.",
        "x_label": "$w$",
        "y_label": "$R$",
        "curves": [curve("average loss", [(w, risk(w)) for w in across]), visited],
        "points": visited["points"],
        "notes": [{"text": "start", "at": visited["points"][0]}],
    }


def readings(draw: Draw, inputs: Sequence[int]) -> tuple[LineStory, list[int], list[int]]:
    """Four readings that are roughly in proportion."""
    x, slope = draw.several(inputs, 4), draw.pick(range(2, 6))
    y = [slope * each + draw.pick(range(-3, 4)) for each in x]
    require(min(y) > 0 and len(set(x)) > 2 and len(set(zip(x, y, strict=True))) == 4)
    return draw.settle("story", AMOUNTS), x, y
