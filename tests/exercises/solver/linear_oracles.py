"""Brute force for linear models, in floating point. Nothing here comes from the product."""

from itertools import combinations

import numpy as np


def risk(X, y, w, loss, ridge=0, lasso=0, tau=None, weights=1):
    X, y, w = (np.array(each, float) for each in (X, y, w))
    e, margins = y - X @ w, np.where(y == 1, 1, -1) * (X @ w)
    losses = {
        "squared": lambda: e**2,
        "absolute": lambda: abs(e),
        "pinball": lambda: np.maximum(tau * e, (tau - 1) * e),
        "hinge": lambda: np.maximum(0, 1 - margins),
        "logistic": lambda: np.logaddexp(0, -margins),
    }[loss]()
    return np.mean(weights * losses) + np.sum(ridge * w**2) + np.sum(lasso * abs(w))


def meeting_points(planes, levels):
    """Every point where as many independent planes meet as there are weights."""
    planes, levels = np.array(planes, float), np.array(levels, float)
    for chosen in map(list, combinations(range(len(planes)), planes.shape[1])):
        if abs(np.linalg.det(planes[chosen])) > 1e-9:
            yield np.linalg.solve(planes[chosen], levels[chosen])


def is_separable(rows):
    """Whether some w lowers no margin and raises one. If so, a corner of the box |w| <= 1, cut by the rows, does."""
    rows = np.array(rows, float)
    box = np.eye(rows.shape[1])
    points = meeting_points([*rows, *box, *-box], [0] * len(rows) + [1] * 2 * len(box))
    return any(min(rows @ w) > -1e-9 and max(rows @ w) > 1e-9 for w in points)
