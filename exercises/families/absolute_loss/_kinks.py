"""The average absolute loss of a constant is a chain of straight pieces: its slopes, its bottom and its graph."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from exercises.families.shared.mistakes import averaging, common, partial_intervals
from exercises.families.shared.parts import NumberMistake, Rule, TextMistake, interval, members, set_of
from exercises.families.shared.writing import Number, grid, paragraphs, plain, tex
from exercises.figures import Figure, curve
from exercises.questions.model import Part
from exercises.solver import Problem, middle_pair

MODEL = paragraphs(
    "The model predicts one constant $h$ for all $n$ readings $y_i$. Its average absolute loss is",
    r"$$R(h) = \frac{1}{n}\sum_{i=1}^{n} \lvert y_i - h \rvert.$$",
)
SLOPE_RULE = (
    "As $h$ rises, each reading below it adds 1 to the slope of the total loss, and each reading above it takes 1 "
    "away. So the slope of $R$ is the number below, minus the number above, over $n$."
)
SIGN = "As $h$ rises it leaves the readings below it, and nears those above it."


def slope(y: Sequence[int], h: Number) -> Fraction:
    """Away from the readings, where there is one."""
    return Fraction(sum(value < h for value in y) - sum(value > h for value in y), len(y))


def counted_slope(y: Sequence[int], h: Number) -> str:
    below = sum(value < h for value in y)
    return rf"\frac{{{below} - {len(y) - below}}}{{{len(y)}}} = {tex(slope(y, h))}"


def wrong_slopes(right: Fraction, n: int) -> list[NumberMistake]:
    return [
        common("sign", -right, hint=SIGN),
        *averaging(right, n, "the slope of the total loss", "An average's slope"),
    ]


def all_minimisers(y: Sequence[int], others: Sequence[tuple[str, object, str]], follows: Sequence[Rule] = ()) -> Part:
    low, high = middle_pair(sorted(y))
    known: list[TextMistake] = [(id, str(answer), feedback) for id, answer, feedback in others]
    if low < high:
        known += partial_intervals(low, high)
    if high - low > 1:
        known.append(common("whole-numbers-only", members(range(low, high + 1))))
    prompt = "Give the set of all constants that make $R$ smallest: a number, several, an interval or `none`."
    return set_of("minimisers", prompt, "h^*", interval(low, high), known, follows=follows)


def bottom(y: Sequence[int]) -> str:
    low, high = middle_pair(sorted(y))
    if low == high:
        return f"$R$ falls until $h = {low}$ and rises after it, so {low} is the only best constant."
    return f"$R$ is flat from {low} to {high}, so every constant in $[{low}, {high}]$ is best, with both ends."


def slopes_table(y: Sequence[int]) -> str:
    corners = sorted(set(y))
    pieces = {f"h < {corners[0]}": Fraction(-1)}
    pieces |= {f"{left} < h < {right}": slope(y, Fraction(left + right, 2)) for left, right in pairwise(corners)}
    pieces |= {f"h > {corners[-1]}": Fraction(1)}
    return grid(["Where", "Slope of $R$"], ((f"${where}$", plain(value)) for where, value in pieces.items()))


def risk_graph(y: Sequence[int], label: str, ends: tuple[int, int] | None = None) -> Figure:
    """With a dot at each corner."""
    problem, corners = Problem("constant", "absolute", y), sorted(set(y))
    left, right = ends or (corners[0] - 1, corners[-1] + 1)
    heights = {h: problem.risk(h) for h in (left, *(h for h in corners if left < h < right), right)}
    listed = ", ".join(f"({h}, {plain(height)})" for h, height in heights.items())
    return {
        "description": f"A graph of $R$ against $h$, of straight pieces that join {listed}.",
        "x_label": f"$h$, {label}",
        "y_label": "$R(h)$",
        "curves": [curve("", heights.items())],
        "points": [[h, float(height)] for h, height in heights.items() if h in corners],
    }
