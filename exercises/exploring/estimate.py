"""A quick numerical search for the lowest risk, which stands in until the solver has answered. It proves nothing."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from exercises.exploring.floats import Floats
from exercises.exploring.surface import Surface, floats
from exercises.solver import Minimum, Rounded, UnsettledError

_MOST_ANCHORS = 20  # readings, through each two of which a line is tried
_STARTS, _ROUNDS = 3, 60
_FAR = 1e6


def estimate(surface: Surface, likely: Iterable[Minimum] = ()) -> Minimum:
    """Tries the likely fits, fits through readings and fits far away, and then closes in on the best few."""
    centre, strides = _frame(surface)
    ladder = np.array([sign * 4.0**power for sign in (1, -1) for power in range(-6, 6)])
    around = [origin + np.outer(ladder, stride) for stride in strides for origin in (centre, 0 * centre)]
    tried = np.concatenate([[centre, *(floats(each.best[0]) for each in likely)], _hits(surface), *around])
    fits = tried[np.argsort(_heights(surface, tried), kind="stable")[:_STARTS]]
    moves = np.array(list(product([0, -0.5, 0.5, -1, 1], repeat=len(centre))))
    reach, each = np.full((len(fits), 1, 1), 0.25), np.arange(len(fits))
    for _ in range(_ROUNDS):
        near = fits[:, None] + reach * (moves @ strides)
        chosen = _heights(surface, near).argmin(axis=1)
        fits = near[each, chosen]
        reach *= np.where(np.abs(moves[chosen]).max(axis=1) == 1, 2, 0.4)[:, None, None]
    best = fits[_heights(surface, fits).argmin()]
    if np.isnan(risk := surface.risk(best)):
        raise UnsettledError("The loss has no value at some reading, under every fit that was tried.")
    away = best - centre if np.any(best != centre) else strides[0]
    away *= _FAR * np.min(np.abs(strides).max(axis=0) / np.maximum(np.abs(away), 1e-200))
    if surface.risk(best + away) <= risk or np.any(np.abs(best - centre) > _FAR * np.abs(strides).max(axis=0)):
        raise UnsettledError("No lowest point was found: the risk falls, or stays level, however far the fit goes.")
    best = np.where(np.abs(best) < 1e-7 * np.abs(strides).max(axis=0), 0, best)
    return Minimum((tuple(Rounded(Fraction(value)) for value in best),), False, Rounded(Fraction(float(risk))))


def _frame(surface: Surface) -> tuple[Floats, Floats]:
    """The least-squares fit, and for each parameter a move that shifts the fit by about the readings' spread."""
    x, y = surface.x, surface.y
    spread = np.ptp(y) or np.abs(y).max() or 1.0
    if len(surface.design) == 1:
        return np.array([x @ y / (x @ x or 1)]), np.array([[spread / (np.abs(x).max() or 1)]])
    apart = x - x.mean()
    slope, turn = apart @ y / (apart @ apart or 1), spread / (np.ptp(x) or 1)
    return np.array([y.mean() - slope * x.mean(), slope]), np.array([[spread, 0], [-turn * x.mean(), turn]])


def _hits(surface: Surface) -> Floats:
    x, y = surface.x, surface.y
    if len(surface.design) == 1:
        return floats(y[x != 0] / x[x != 0])[:, None]
    anchors = list(zip(x, y, strict=True))[:: -(-len(y) // _MOST_ANCHORS)]
    slopes = [(a, b, (d - b) / (c - a)) for (a, b), (c, d) in combinations(anchors, 2) if a != c]
    return np.array([[b - slope * a, slope] for a, b, slope in slopes]).reshape(-1, 2)


def _heights(surface: Surface, fits: Floats) -> Floats:
    return np.nan_to_num(surface.risk(fits), nan=np.inf)
