"""Three weights as the penalty grows, under ridge and under the lasso."""

from fractions import Fraction
from functools import cache, partial

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, moving
from exercises.live.parts import decimals, handle, stated, upright
from exercises.live.shapes import HALF, Dot, Grip, Label, Line, LiveFigure, Panel, Scale, Shape, readout
from exercises.solver import LinearProblem, fit, matrices

# The first two features are related, and the third is unrelated to both.
X = matrices.transpose([[1, 1, 1, 1, -1, -1, -1, -1], [1, 1, 1, -1, 1, -1, -1, -1], [1, -1, -1, 1, 1, 1, -1, -1]])
Y = decimals("2.2 4.2 4.7 1.3 -4.3 -4.7 -1.2 -2.2")
PLAIN = LinearProblem(X, Y)
STYLES = {"$w$₁": "squared", "$w$₂": "absolute", "$w$₃": "other"}


@cache
def best(penalty: str, strength: Number) -> tuple[Fraction, ...]:
    return fit(LinearProblem(X, Y, penalty=penalty, strength=strength)).best[0]


def training_error(penalty: str, strength: Number) -> Fraction:
    return PLAIN.risk(*best(penalty, strength))


def zeros(penalty: str, strength: Number) -> int:
    return best(penalty, strength).count(Fraction(0))


def make() -> LiveFigure:
    strength = Control(r"Penalty, $\lambda$", 0, 8, Fraction(1, 10), start=Fraction(3, 10))
    vanishing = [next(at for at in strength.stops if not best("lasso", at)[j]) for j in range(3)]
    return LiveFigure(
        "Shrinking, and stopping at 0",
        "Each curve is one weight of the best fit to the same readings.",
        "Raise the penalty, and watch which weights reach 0.",
        f"Two panels plot three weights against the penalty, from 0 to 8. Both start at the least-squares weights, "
        f"{listing(best('ridge', 0))}. Under ridge, on the left, they curve towards 0 and never reach it, and the "
        "second grows at first. Under the lasso, on the right, they move in straight pieces, and stay at 0 from a "
        f"penalty of {', '.join(map(stated, vanishing))} in turn.",
        [strength],
        [_paths("ridge", "Ridge weights", strength), _paths("lasso", "Lasso weights", strength)],
        [
            readout("Penalty", r"\lambda", Fraction, strength, places=1),
            readout("Ridge's zeros", "", partial(zeros, "ridge"), strength, places=0),
            readout("Lasso's zeros", "", partial(zeros, "lasso"), strength, places=0),
            readout("Ridge's error", "", partial(training_error, "ridge"), strength),
            readout("Lasso's error", "", partial(training_error, "lasso"), strength),
        ],
        [[0], [8], [2]],
    )


def _paths(penalty: str, title: str, strength: Control) -> Panel:
    def weight(j: int, at: Number) -> Fraction:
        return best(penalty, at)[j]

    up, here = Scale(title, range(-2, 5)), strength.value
    shapes: list[Shape] = [upright("model faint", here, up)]
    for j, (name, style) in enumerate(STYLES.items()):
        shapes += [
            Line(style, [(at, weight(j, at)) for at in strength.stops]),
            Dot(style, (here, moving(partial(weight, j), strength)), 4),
            Label(style, (Fraction(1, 2), weight(j, Fraction(1, 2))), name, (10, 15 if j == 2 else -8)),
        ]
    shapes += [handle((here, -2)), Grip([strength], (here, -2), (here, 4))]
    return Panel(Scale("Penalty, $λ$", range(0, 9, 2)), up, 220, shapes, HALF)
