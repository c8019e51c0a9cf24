"""What the families about convexity share: the definition, and three places that break it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import any_numbers
from exercises.families.shared.polynomials import less
from exercises.families.shared.writing import Number, listing, tex
from exercises.figures import Figure, curve
from exercises.questions.model import Part

Point = tuple[Number, Number]

DEFINITION = r"f(ta + (1 - t)b) \le t f(a) + (1 - t) f(b)"
MEANING = "A function is convex if no chord of its graph passes below the graph."
SETTINGS = [
    "An engineer is choosing a loss for a model with one parameter $w$.",
    "An analyst wants to be sure that gradient descent on a parameter $w$ cannot get stuck.",
    "A forecaster is studying how a model's loss depends on its one parameter $w$.",
]


class Task(NamedTuple):
    part: Part
    solution: str
    given: dict[str, object] = {}
    figures: list[Figure] = []


class Bumpy(NamedTuple):
    """A function that is not convex."""

    formula: str  # in the checker's notation, with `{0}` for its argument
    height: Callable[[Fraction], Number]
    witness: Sequence[Number]


def lettered(tasks: Sequence[Task]) -> list[str]:
    return [f"**({letter})** {task.solution}" for letter, task in zip("abcd", tasks, strict=False)]


def givens(tasks: Sequence[Task]) -> dict[str, str]:
    return {f"{task.part['id']}-{name}": str(value) for task in tasks for name, value in task.given.items()}


def distance(to: Number) -> str:
    return rf"\lvert {less('w', to)} \rvert"


def square(about: Number) -> str:
    return f"({less('w', about)})^2" if about else "w^2"


def on_line(one: Point, other: Point, at: Number) -> Fraction:
    """The height of the straight line through two points."""
    return one[1] + Fraction(other[1] - one[1]) * (at - one[0]) / (other[0] - one[0])


def refutation(opening: str, name: str, function: Bumpy, idea: str) -> Task:
    """Asks for three places, of which the middle one is above the chord of the other two."""
    first, middle, last = (f"({function.formula.format(f'y_{k}')})" for k in (1, 2, 3))
    lift = f"(y_3 - y_1) {middle} - (y_3 - y_2) {first} - (y_2 - y_1) {last}"
    conditions = [
        common("places-out-of-order", "min(y_2 - y_1, y_3 - y_2) > 0"),
        common("chord-touched", f"{lift} != 0"),
        common("chord-above", f"{lift} > 0"),
    ]
    prompt = (
        f"{opening} Show that ${name}$ is not convex: give three values of $w$, in increasing order, such that at the "
        "middle one its graph is above the chord between the other two."
    )
    a, z, b = function.witness
    points = [(w, function.height(Fraction(w))) for w in function.witness]
    solution = (
        f"{idea} One choice is {listing(function.witness)}, where ${name}$ is "
        f"{listing(height for _, height in points)}. "
        f"At ${tex(z)}$ the chord has the height ${tex(on_line(points[0], points[2], z))}$, which is below the graph."
    )
    across = [a + (b - a) * Fraction(k, 24) for k in range(-8, 33)]
    chord = curve("chord", points[::2])
    figure: Figure = {
        "description": f"The graph rises above its chord from {tex(a)} to {tex(b)}.",
        "x_label": "$w$",
        "y_label": f"${name}$",
        "curves": [curve("graph", [(w, function.height(Fraction(w))) for w in sorted({*across, z})]), chord],
        "points": curve("", points)["points"],
    }
    return Task(any_numbers("triple", prompt, "", function.witness, conditions, (3, 3)), solution, {}, [figure])
