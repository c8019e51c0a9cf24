"""What is to be minimised: a model, a loss and the data."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from exercises.maths.numbers import Number, Rounded
from exercises.solver import formula
from exercises.solver.losses import named_loss
from exercises.solver.models import PARAMETERS, check_model

MOST_READINGS = 200_000
_DENOMINATOR_DIGITS = 1000
_LARGEST_DENOMINATOR = 10**_DENOMINATOR_DIGITS
_ONE = Fraction(1)


class Problem:
    """A model, a loss and the readings to fit. Anything amiss raises a `ValueError` that names it.

    `loss` is one of `losses.NAMES`, or a formula in y, the prediction h and x.
    """

    def __init__(
        self,
        model: str,
        loss: str,
        y: Iterable[Number],
        x: Iterable[Number] | None = None,
        *,
        weights: Iterable[Number] | None = None,
        domain: str = "real",
        p: Number | None = None,
        tau: Number | None = None,
        delta: Number | None = None,
    ) -> None:
        check_model(model, domain)
        self.model, self.loss, self.domain = model, loss, domain
        self.parameter_names = PARAMETERS[model]
        self.named_loss = named_loss(loss, p=p, tau=tau, delta=delta)
        self.y = checked_column("y", y)
        check_readings(self.y)
        if x is None and model != "constant":
            raise ValueError(f"The {model} model needs x.")
        if weights is not None and loss == "max":
            raise ValueError("The max loss takes no weights.")
        ones = [_ONE] * len(self.y)
        self.x = None if x is None else checked_column("x", x, len(self.y))
        self.is_weighted = weights is not None
        self.weights = checked_weights(weights, len(self.y))
        # What the last parameter multiplies: a constant is a line through the origin with every x equal to 1.
        self.feature = ones if self.x is None or model == "constant" else self.x

    def predictions(self, *parameters: Number) -> list[Fraction]:
        if len(parameters) != len(self.parameter_names):
            raise ValueError(f"The {self.model} model takes {' and '.join(self.parameter_names)}.")
        if self.model == "constant":
            return [Fraction(parameters[0])] * len(self.y)
        if self.model == "origin":
            return [x * parameters[0] for x in self.feature]
        return [x * parameters[1] + parameters[0] for x in self.feature]

    def residuals(self, *parameters: Number) -> list[Fraction]:
        return [y - h for y, h in zip(self.y, self.predictions(*parameters), strict=True)]

    def losses(self, *parameters: Number) -> list[Fraction]:
        """One loss a reading, before weights."""
        if self.named_loss is None:
            return formula.losses(self, parameters)
        return [self.named_loss(e) for e in self.residuals(*parameters)]

    def risk(self, *parameters: Number) -> Fraction:
        if self.named_loss is None:
            risk = formula.risk(self, parameters)
        else:
            risk = self.named_loss.risk(self.residuals(*parameters), self.weights)
        return Rounded(risk) if Rounded in map(type, parameters) else risk


def check_readings(y: list[Fraction]) -> None:
    if not 0 < len(y) <= MOST_READINGS:
        raise ValueError(f"y must have between 1 and {MOST_READINGS:,} readings.")


def checked_weights(weights: Iterable[Number] | None, size: int) -> list[Fraction]:
    if weights is None:
        return [_ONE] * size
    if min(column := checked_column("weights", weights, size)) < 0:
        raise ValueError("No weight may be negative.")
    return column


def checked_column(name: str, values: Iterable[Number], size: int | None = None) -> list[Fraction]:
    column = [value if type(value) is Fraction else Fraction(value) for value in values]
    if size is not None and len(column) != size:
        raise ValueError(f"The lengths differ: {len(column)} in {name} and {size} in y.")
    common = 1
    for denominator in {value.denominator for value in column}:
        if (common := lcm(common, denominator)) > _LARGEST_DENOMINATOR:
            raise ValueError(f"The fractions in {name} need a common denominator of over {_DENOMINATOR_DIGITS} digits.")
    return column
