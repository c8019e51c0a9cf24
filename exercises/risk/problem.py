from collections.abc import Iterable
from fractions import Fraction

from exercises.risk.statistics import Number, mean


class Problem:
    """A model, a loss and the readings to fit."""

    def __init__(self, model: str, loss: str, y: Iterable[Number], x: Iterable[Number] | None = None) -> None:
        self.model, self.loss = model, loss
        self.y = [Fraction(value) for value in y]
        self.x = [Fraction(value) for value in x or ()]
        self.feature = [Fraction(1)] * len(self.y) if model == "constant" else self.x

    def residuals(self, *parameters: Number) -> list[Fraction]:
        intercept, slope = parameters if self.model == "line" else (0, *parameters)
        return [y - intercept - slope * x for x, y in zip(self.feature, self.y, strict=True)]

    def losses(self, *parameters: Number) -> list[Fraction]:
        power = {"squared": 2, "absolute": 1}[self.loss]
        return [abs(e) ** power for e in self.residuals(*parameters)]

    def risk(self, *parameters: Number) -> Fraction:
        return mean(self.losses(*parameters))
