"""How an author writes a part that is sketched."""

from fractions import Fraction

from exercises.checker import read
from exercises.checker.wording import code, listed
from exercises.kinds.editor import Draft, Editor, Field
from exercises.kinds.part import Part
from exercises.kinds.sketch.drawing import traced
from exercises.kinds.sketch.graph import graph_of_key
from exercises.kinds.sketch.points import Axes, decimal
from exercises.kinds.sketch.properties import PROPERTIES

USUALLY_JUDGED = "corners, lowest, direction, convex"
NARROWEST, FURTHEST = 0.001, 10**6


def _authored(draft: Draft) -> Part:
    written, symbols = draft.written, draft.symbols() or {"h": "real"}
    with draft.at("symbols"):
        if [*symbols.values()] != ["real"]:
            raise ValueError("Give one letter, for the horizontal axis, and nothing after it.")
    (symbol,) = symbols
    with draft.at("judged"):
        judged = (written.judged or USUALLY_JUDGED).replace(",", " ").split()
        if unknown := [name for name in judged if name not in PROPERTIES]:
            raise ValueError(f"{code(unknown[0])} is none of {listed(map(code, PROPERTIES))}.")
    axes: Axes = {
        "x_label": f"${symbol}$",
        "y_label": written.y_label,
        "across": _ends(draft, "across"),
        "up": _ends(draft, "up"),
        "marked": _numbers(draft, "marked"),
    }

    def curve_of(formula: str) -> str:
        curve = draft.formula(formula, read.Kind.EXPRESSION, symbols)
        graph_of_key(curve, symbol, *axes["across"], *axes["up"])  # raises if it cannot be drawn
        return curve

    rules = draft.rules(read.Kind.EXPRESSION, symbols) if draft.rests_on_exact_keys else []
    key, mistakes = draft.answers(curve_of)
    # In some versions a wrong curve leaves the axes, where no student can draw it.
    mistakes = [each for each in mistakes if _can_be_drawn(each[1], symbol, axes)]
    return draft.part(key, mistakes, rules, symbols=symbols, axes=axes, judged=judged)


def _can_be_drawn(curve: str, symbol: str, axes: Axes) -> bool:
    return len(traced(graph_of_key(curve, symbol, *axes["across"], *axes["up"]), axes)) > 1


def _numbers(draft: Draft, field: str) -> list[float]:
    with draft.at(field):
        return [float(decimal(float(Fraction(each)))) for each in draft.numbers(getattr(draft.written, field))]


def _ends(draft: Draft, field: str) -> list[float]:
    ends = _numbers(draft, field)
    with draft.at(field):
        if len(ends) != 2 or not -FURTHEST <= ends[0] <= ends[1] - NARROWEST < FURTHEST:
            raise ValueError(f"Give two ends in order, as in `0, 10`: {NARROWEST} or more apart, and within a million.")
    return ends


EDITOR = Editor(
    "Sketch",
    _authored,
    ("key", "mistakes", "symbols"),
    {
        "across": Field("Horizontal axis", "", "Its ends, as in: 0, 10. Students see them, so keep the key out."),
        "up": Field("Vertical axis", "", "Its ends."),
        "y_label": Field("Name of the vertical axis", "", "Plain text, as in: average loss"),
        "judged": Field("Judged by", "", f"Any of: {', '.join(PROPERTIES)}. Empty for: {USUALLY_JUDGED}"),
        "marked": Field("Marked places", "", "Where its height is judged too, as in: 0, 5"),
    },
)
