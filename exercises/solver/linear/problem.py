"""What is to be minimised when the prediction is a weighted sum of any number of features."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

import gmpy2
from gmpy2 import mpq

from exercises.maths.numbers import Number, Rounded, fraction
from exercises.maths.statistics import dot
from exercises.solver import matrices
from exercises.solver.linear.logistic_loss import logistic_loss, sigmoid
from exercises.solver.losses import Pinball, named_loss
from exercises.solver.matrices import Vector
from exercises.solver.problem import check_readings, checked_column, checked_weights

MARGIN_LOSSES = ("hinge", "logistic")
LOSSES = ("squared", "absolute", "pinball", *MARGIN_LOSSES)
PENALTIES = ("ridge", "lasso")
INTERCEPTS = ("free", "penalised", "none")
MOST_FEATURES = 50
MOST_ENTRIES = 1_000_000
_BITS = 128


class LinearProblem:
    """Rows of features, their readings or labels, a loss and perhaps a penalty. A `ValueError` names anything amiss.

    The risk is the mean loss, plus `strength` times the sum of the weights' squares (ridge) or sizes (lasso).
    """

    def __init__(
        self,
        rows: Sequence[Sequence[Number]],
        y: Iterable[Number],
        loss: str = "squared",
        *,
        intercept: str = "none",
        penalty: str | None = None,
        strength: Number | None = None,
        weights: Iterable[Number] | None = None,
        tau: Number | None = None,
        names: Sequence[str] = (),
    ) -> None:
        _check_settings(loss, intercept, penalty, strength)
        self.loss, self.intercept, self.penalty, self.strength = loss, intercept, penalty, Fraction(strength or 0)
        self.named_loss = named_loss(loss, tau=tau)
        self.y = checked_column("y", y)
        check_readings(self.y)
        self.weights = checked_weights(weights, len(self.y))
        self.signs = _signs(self.y) if loss in MARGIN_LOSSES else []
        self.columns = [[Fraction(1)] * len(self.y)] * (intercept != "none") + _features(rows, len(self.y))
        self.design = tuple(zip(*self.columns, strict=True))
        first = int(intercept == "none")
        self.parameter_names = tuple(names) or tuple(f"w{first + j}" for j in range(len(self.columns)))
        # Each weight's own λ.
        self.strengths = [self.strength * bool(j or intercept != "free") for j in range(len(self.columns))]

    @cached_property
    def rank(self) -> int:
        """The design matrix's rank, among the readings that have any weight."""
        return matrices.rank([row for row, weight in zip(self.design, self.weights, strict=True) if weight])

    @property
    def tau(self) -> Fraction | None:
        return self.named_loss.tau if isinstance(self.named_loss, Pinball) else None

    def predictions(self, *w: Number) -> list[Fraction]:
        """Xw. Under a classifier's loss these are its scores."""
        if len(w) != len(self.columns):
            raise ValueError(f"The model takes {', '.join(self.parameter_names)}.")
        return [dot(row, w) for row in self.design]

    def residuals(self, *w: Number) -> list[Fraction]:
        return [y - h for y, h in zip(self.y, self.predictions(*w), strict=True)]

    def margins(self, *w: Number) -> list[Fraction]:
        """Each score, times 1 for a positive label and -1 for the other."""
        return [sign * score for sign, score in zip(self.signs, self.predictions(*w), strict=True)]

    def losses(self, *w: Number) -> list[Fraction]:
        """One loss a reading, before weights."""
        if self.named_loss:
            return list(map(self.named_loss, self.residuals(*w)))
        if self.loss == "hinge":
            return [max(1 - margin, Fraction(0)) for margin in self.margins(*w)]
        with gmpy2.context(precision=_BITS):
            return [Rounded(fraction(logistic_loss(mpq(margin)))) for margin in self.margins(*w)]

    def mean_loss(self, *w: Number) -> Fraction:
        return self._marked(dot(self.weights, self.losses(*w)) / len(self.y))

    def risk(self, *w: Number) -> Fraction:
        sizes = [abs(Fraction(weight)) if self.penalty == "lasso" else Fraction(weight) ** 2 for weight in w]
        return self._marked(self.mean_loss(*w) + dot(self.strengths, sizes))

    def gradient(self, *w: Number) -> Vector:
        """The risk's gradient. Raises a `ValueError` where a loss or the penalty is at a kink."""
        slopes = self._loss_slopes(w)
        return tuple(
            self._marked(
                dot(self.weights, slopes, column) / len(self.y)
                + (strength and strength * (_sign(weight) if self.penalty == "lasso" else 2 * weight))
            )
            for column, strength, weight in zip(self.columns, self.strengths, w, strict=True)
        )

    def _loss_slopes(self, w: Sequence[Number]) -> Sequence[Number]:
        """How fast each loss rises with its prediction."""
        if self.loss == "squared":
            return [-2 * e for e in self.residuals(*w)]
        if self.named_loss:
            return [-self.named_loss(Fraction(_sign(e))) * _sign(e) for e in self.residuals(*w)]
        pairs = zip(self.signs, self.margins(*w), strict=True)
        if self.loss == "hinge":
            return [-sign * (_sign(1 - margin) > 0) for sign, margin in pairs]
        with gmpy2.context(precision=_BITS):
            return [-sign * fraction(sigmoid(-mpq(margin))) for sign, margin in pairs]

    def _marked(self, value: Fraction) -> Fraction:
        return Rounded(value) if self.loss == "logistic" else value


def _sign(distance: Number) -> int:
    if not distance:
        raise ValueError("There is no gradient at a kink.")
    return 1 if distance > 0 else -1


def _check_settings(loss: str, intercept: str, penalty: str | None, strength: Number | None) -> None:
    if loss not in LOSSES:
        raise ValueError(f"With several features or a penalty, the loss must be one of {', '.join(LOSSES)}.")
    if intercept not in INTERCEPTS:
        raise ValueError(f"The intercept must be one of {', '.join(INTERCEPTS)}.")
    if penalty is None:
        if strength:
            raise ValueError(f"lambda needs a penalty: {' or '.join(PENALTIES)}.")
    elif penalty not in PENALTIES:
        raise ValueError(f"The penalty must be {' or '.join(PENALTIES)}.")
    elif strength is None or strength < 0:
        raise ValueError(f"The {penalty} penalty needs a lambda of 0 or more.")
    elif (loss, penalty) == ("logistic", "lasso"):
        raise ValueError("Logistic loss takes the ridge penalty, but not the lasso.")


def _features(rows: Sequence[Sequence[Number]], size: int) -> list[list[Fraction]]:
    if len(rows) != size:
        raise ValueError(f"The lengths differ: {len(rows)} in x and {size} in y.")
    width = len(rows[0])
    if not 0 < width <= MOST_FEATURES or width * size > MOST_ENTRIES:
        raise ValueError(f"x must have between 1 and {MOST_FEATURES} features, and at most {MOST_ENTRIES:,} entries.")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise ValueError(f"The rows of x differ in length: {width} in row 1 and {len(row)} in row {number}.")
    return [checked_column(f"x{number}", column) for number, column in enumerate(zip(*rows, strict=True), 1)]


def _signs(labels: Sequence[Fraction]) -> list[int]:
    if not (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
        raise ValueError("The labels in y must be all 0 or 1, or all -1 or 1.")
    return [1 if label == 1 else -1 for label in labels]
