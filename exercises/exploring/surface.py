"""The risk as a surface over the parameters, in floating point: quick enough to draw, search and descend."""

from collections.abc import Iterable
from typing import SupportsFloat

import numpy as np
from numpy.typing import ArrayLike
from sympy import Expr

from exercises.exploring.floats import Dual, Floats, dual
from exercises.solver import Problem

LARGEST = 1e305  # past this a risk counts as undefined, so that it can still be drawn to scale
_ROUNDING = 4 * np.finfo(float).eps
_AT_ONCE = 50_000  # predictions


def floats(values: Iterable[SupportsFloat]) -> Floats:
    return np.array([float(value) for value in values])


class Surface:
    """Its methods take an array of fits, whose last axis holds the parameters, and give NaN for no value."""

    def __init__(self, problem: Problem, loss: Expr) -> None:
        if problem.x is None and any(symbol.name == "x" for symbol in loss.free_symbols):
            raise ValueError("The loss uses `x`, which a constant does not have.")
        self.problem, self._loss = problem, loss
        weights = floats(problem.weights)
        if not (counted := weights > 0).any():
            raise ValueError("Every weight is 0, so every fit is as good as any other.")
        self.x, self.y = floats(problem.feature)[counted], floats(problem.y)[counted]
        self._shares = weights[counted] / len(weights)
        self.design = np.array([np.ones_like(self.x), self.x] if problem.model == "line" else [self.x])

    def loss(self, x: ArrayLike, y: ArrayLike, h: Floats, *, with_slope: bool = False) -> Dual:
        with np.errstate(all="ignore"):
            value, slope = dual(self._loss, {"x": (x, None), "y": (y, None), "h": (h, 1.0 if with_slope else None)})
        return np.where(np.abs(value) < LARGEST, value, np.nan), slope

    def risk(self, fits: ArrayLike) -> Floats:
        fits = np.asarray(fits, float)
        rows, batch = fits.reshape(-1, len(self.design)), _AT_ONCE // len(self.y) + 1
        risks = [self._risk(rows[start : start + batch]) for start in range(0, len(rows), batch)]
        return np.concatenate(risks).reshape(fits.shape[:-1])

    def gradient(self, fits: Floats) -> Floats:
        """At a kink, it is halfway between the slopes on the two sides."""
        with np.errstate(all="ignore"):
            losses, slopes = self.loss(self.x, self.y, self._predictions(fits), with_slope=True)
            shares = self._shares
            if self.problem.loss == "max":
                is_largest = losses == losses.max(axis=-1, keepdims=True)
                shares = is_largest / is_largest.sum(axis=-1, keepdims=True)
            gradient: Floats = (
                np.where(np.isnan(losses), np.nan, shares * (0 if slopes is None else slopes)) @ self.design.T
            )
        return gradient

    def _risk(self, fits: Floats) -> Floats:
        with np.errstate(all="ignore"):
            losses = self.loss(self.x, self.y, self._predictions(fits))[0]
            risks = losses.max(axis=-1) if self.problem.loss == "max" else (losses * self._shares).sum(axis=-1)
        return np.where(np.abs(risks) < LARGEST, risks, np.nan)

    def _predictions(self, fits: Floats) -> Floats:
        """A miss that is only rounding is a hit, as zero–one loss needs."""
        h = sum(fits[..., [k]] * column for k, column in enumerate(self.design))
        size = np.abs(fits[..., :1]) * (len(self.design) - 1) + np.abs(self.y)
        return np.where(np.abs(h - self.y) <= _ROUNDING * size, self.y, h)
