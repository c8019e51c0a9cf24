"""Builds a part that is answered by sketching a curve."""

from collections.abc import Sequence

from exercises.families.shared.draw import require
from exercises.families.shared.parts import Rule, TextMistake, part
from exercises.families.shared.writing import Number
from exercises.kinds import kind_of
from exercises.kinds.sketch.points import Axes
from exercises.questions.model import Part


def sketch(
    id: str,
    prompt: str,
    key: str,
    mistakes: Sequence[TextMistake],
    judged: Sequence[str],
    *,
    across: tuple[Number, Number],
    up: tuple[Number, Number],
    x_label: str,
    y_label: str,
    symbol: str = "h",
    at: Sequence[Number] = (),
    follows: Sequence[Rule] = (),
) -> Part:
    """The key and the mistakes are formulas in `symbol`, and `judged` names those of their properties that count.

    Heights count `at` some places, which are marked. Students see those and the axes, so neither may rest on the key.
    """
    axes: Axes = {
        "x_label": x_label,
        "y_label": y_label,
        "across": [float(end) for end in across],
        "up": [float(end) for end in up],
        "marked": [float(x) for x in at],
    }
    made = part(id, "sketch", prompt, key, mistakes, follows, symbols={symbol: "real"}, axes=axes, judged=list(judged))
    kind, curves = kind_of(made), [key, *(answer for _, answer, _ in mistakes)]
    require(not any(kind.faults()))
    for place, curve in enumerate(curves):
        traced = kind.example(curve)
        require(kind.matches(traced, curve) and not any(kind.matches(traced, other) for other in curves[:place]))
    return made
