"""What is dragged, for families and authors alike, and how an author writes the part."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NotRequired, SupportsFloat, TypedDict

from exercises.checker import read
from exercises.figures import Figure, Point
from exercises.kinds.editor import Draft, Editor, Field
from exercises.kinds.part import Part
from exercises.kinds.shared.numbers import as_decimal

FEWEST_STEPS, MOST_STEPS = 8, 200


class Handle(TypedDict):
    """What is dragged: an upright line along the axis, or with a pivot, the slope of a line through it."""

    figure: Figure
    low: float
    high: float
    step: float
    pivot: NotRequired[list[float]]


def handle_on(figure: Figure, reach: Sequence[SupportsFloat], pivot: Point | None) -> Handle:
    """`reach` is the least value, the greatest and the step."""
    low, high, step = map(float, reach)
    handle: Handle = {"figure": figure, "low": low, "high": high, "step": step}
    if pivot:
        handle["pivot"] = [float(value) for value in pivot]
    else:
        handle["figure"] = {**figure, "covers": [*figure.get("covers", []), [low, 0], [high, 0]]}
    return handle


def _authored(draft: Draft) -> Part:
    with draft.at("reach"):
        low, high, step = _reach(draft)
    figure: Figure = draft.plot() or {"description": "A number line.", "x_label": ""}
    with draft.at("pivot"):
        pivot = [float(Fraction(each)) for each in draft.numbers(draft.written.pivot)]
        if pivot and (len(pivot) != 2 or "y_label" not in figure):
            raise ValueError("A pivot is two numbers, as in `0, 0`, on a plot of two datasets that have headings.")
    if pivot:
        figure["covers"] = [pivot]

    def stretch_of(formula: str) -> str:
        ends = [Fraction(each) for each in draft.numbers(formula)]
        if len(ends) > 2 or ends != sorted(ends):
            raise ValueError("Give one place, or the two ends of a stretch in order.")
        return f"[{ends[0] - step}, {ends[-1] + step}]"

    key, mistakes = draft.answers(stretch_of)
    with draft.at("key"):
        if not all(low <= Fraction(each) <= high for each in draft.numbers(draft.written.key)):
            raise ValueError("This is beyond what the student can drag to.")
        is_place = len(draft.numbers(draft.written.key)) == 1
    rules = [f"[{each} - {step}, {each} + {step}]" for each in (draft.rules(read.Kind.NUMBER, {}) if is_place else [])]
    part = draft.part(key, mistakes, rules, label=draft.label(), handle=handle_on(figure, (low, high, step), pivot))
    return {**part, "prompt": f"{part['prompt']} Get within {as_decimal(str(step), 8)} of it."}


def _reach(draft: Draft) -> list[Fraction]:
    reach = [Fraction(each) for each in draft.numbers(draft.written.reach)]
    if len(reach) != 3 or reach[2] <= 0 or 10**8 % reach[2].denominator:
        raise ValueError("Give the least value, the greatest and a decimal step, as in `0, 20, 0.5`.")
    if not FEWEST_STEPS <= (reach[1] - reach[0]) / reach[2] <= MOST_STEPS:
        raise ValueError(f"From the least value to the greatest must be {FEWEST_STEPS} to {MOST_STEPS} steps.")
    return reach


EDITOR = Editor(
    "Drag on a plot of the data",
    _authored,
    ("key", "mistakes", "label"),
    {
        "reach": Field("Least, greatest and step", "", "As in: 0, 20, 0.5. An answer may be one step off."),
        "pivot": Field("Pivot", "", "As in: 0, 0, to drag the slope of a line through it. Empty to drag a place."),
    },
)
