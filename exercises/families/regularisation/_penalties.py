"""What the families about ridge and the lasso share."""

from collections.abc import Sequence
from fractions import Fraction

from exercises.families.shared.writing import Number, table
from exercises.solver import LinearProblem, fit

STRENGTH = {"lambda": "positive"}
MEAN_LOSS = r"\frac{1}{n}\sum_{i=1}^{n} (y_i - w x_i)^2"
UNSCALED = "The loss is divided by $n$ and the penalty is not. Clearing that fraction multiplies the penalty too."
NO_PENALTY = "That is what least squares gives, without the penalty."
TYPING = r"Type $\lambda$ as `lambda`."


def best_slope(x: Sequence[Number], y: Sequence[Number], penalty: str, strength: Number) -> Fraction:
    return fit(LinearProblem([[each] for each in x], y, penalty=penalty, strength=strength)).best[0][0]


def products_table(x: Sequence[Number], y: Sequence[Number]) -> str:
    products = {"x_i^2": [a * a for a in x], "x_i y_i": [a * b for a, b in zip(x, y, strict=True)]}
    return table({"x_i": x, "y_i": y, **products}, totals=["x_i", "y_i", *products])
