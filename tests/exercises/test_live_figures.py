"""Every readout at every setting, against plain NumPy."""

import pkgutil
from itertools import product

import numpy as np
import pytest

from exercises.live import animated, figures
from exercises.live.figures import (
    boundary,
    chord,
    constant,
    contours,
    costs,
    counts,
    descent,
    misses,
    powers,
    projection,
    shrinking,
    slope,
    split,
    threshold,
)

FINE = np.linspace(0, 20, 20_001)[:, None]


def floats(values):
    return np.array(values, dtype=float)


def slope_shows(w):
    x = floats(slope.X)
    e = floats(slope.Y) - w * x
    return [w, np.mean(e**2), x @ e]


def constant_shows(h, outlier):
    y = floats([*constant.FIXED, outlier])
    return [h, np.mean((y - h) ** 2), np.mean(abs(y - h)), outlier, y.mean(), np.median(y)]


def powers_shows(setting):
    p = np.inf if setting == 1 else 1 / (1 - setting)
    typical = np.linalg.norm(floats(powers.Y) - FINE, p, axis=1) / len(powers.Y) ** (1 / p)
    return ["∞" if setting == 1 else p, FINE[typical.argmin(), 0], typical.min()]


def threshold_shows(cut):
    x, y = floats(threshold.X), floats(threshold.CLASSES)
    return [cut, np.mean((x > cut) != y), np.mean(np.logaddexp(0, (1 - 2 * y) * (x - cut)))]


def contours_shows(w0, w1):
    x = floats(contours.X)
    e = floats(contours.Y) - w0 - w1 * x
    return [w0, w1, np.mean(e**2), e.sum(), x @ e]


def misses_shows(miss):
    gaps = (miss**p / 4 - np.mean(abs(floats(misses.STEADY)) ** p) for p in (2, 1))
    return [miss, *(["A tie", "Ann", "Bo"][int(np.sign(gap))] for gap in gaps)]


def counts_shows(h):
    y = floats(counts.Y)
    rise = (np.mean(abs(y - h - 0.01)) - np.mean(abs(y - h))) / 0.01
    return [h, np.mean(abs(y - h)), "undefined" if h in y else rise, sum(y < h), sum(y > h)]


def costs_shows(tau):
    e = floats(costs.Y) - FINE
    risk = np.maximum(tau * e, (tau - 1) * e).mean(axis=1)
    best = FINE[risk < risk.min() + 1e-9, 0]
    return [tau, 1 - tau, " to ".join(dict.fromkeys(f"{end:g}" for end in best[[0, -1]]))]


def descent_shows(start, size):
    y, places = floats(descent.Y), [start]
    for _ in range(5):
        places.append(places[-1] + 2 * size * np.mean(y - places[-1]))
    before, after = np.round(floats(places[:2]) - y.mean(), 9)
    fates = {
        "Stays": before == 0,
        "Lands": after == 0,
        "Creeps in": before * after > 0,
        "Zigzags in": abs(after) < abs(before),
        "Cycles": after == -before,
        "Diverges": True,
    }
    return [start, size, places[1], places[5], next(filter(fates.get, fates))]


def split_shows(a, h):
    y = floats(split.Y)
    return [np.mean((y - h) ** 2), np.mean((y - a) ** 2 + (a - h) ** 2), np.mean(2 * (y - a) * (a - h))]


def chord_shows(a, b):
    w = np.linspace(a, b, round(100 * abs(b - a)) + 1)
    losses = (np.minimum((w - chord.READING) ** 2, cap) for cap in (np.inf, chord.CAP))
    return [f"{a:g}, {b:g}", *(max(loss - np.linspace(loss[0], loss[-1], len(w))) for loss in losses)]


def projection_shows(w0, w1):
    u = floats(projection.U)
    e = floats(projection.Y) - w0 - w1 * u
    return [w0, w1, np.mean(e**2), e.sum(), u @ e]


def shrinking_shows(strength):
    x, y, lasso = floats(shrinking.X), floats(shrinking.Y), np.zeros(3)
    ridge = np.linalg.solve(x.T @ x + len(y) * strength * np.eye(3), x.T @ y)
    for j in [0, 1, 2] * 25:  # coordinate descent, on columns whose mean square is 1
        free = lasso[j] + np.mean(x[:, j] * (y - x @ lasso))
        lasso[j] = np.sign(free) * max(abs(free) - strength / 2, 0)
    fits = ridge, lasso
    return [strength, *(sum(abs(w) < 1e-9) for w in fits), *(np.mean((y - x @ w) ** 2) for w in fits)]


def boundary_shows(a, b, k):
    margins = floats(boundary.SIGNS) * k * (floats(boundary.UP) - a - b * floats(boundary.ACROSS))
    return [a, b, k, sum(margins <= 0), np.mean(np.maximum(0, 1 - margins)), np.mean(np.logaddexp(0, -margins))]


@pytest.mark.parametrize("name", [found.name for found in pkgutil.iter_modules(figures.__path__)])
def test_every_readout_is_right_and_is_marked_if_it_is_rounded(name):
    numbers, controls = animated(name).numbers(), animated(name).figure.controls
    for setting in product(*map(range, numbers["counts"])):
        wanted = globals()[f"{name}_shows"](
            *(float(c.low + k * c.step) for c, k in zip(controls, setting, strict=True))
        )
        for table, value in zip((numbers["tables"][k] for k in numbers["readouts"]), wanted, strict=True):
            by = table["by"]
            shown = table["values"][np.ravel_multi_index([setting[k] for k in by], [numbers["counts"][k] for k in by])]
            if isinstance(value, str):
                assert shown == value
            else:
                top, _, bottom = shown.removeprefix("≈ ").replace("−", "-").partition("/")
                leeway = 0.0056 if shown.startswith("≈") else 1e-9
                assert float(top) / float(bottom or 1) == pytest.approx(value, abs=leeway), (setting, shown)


@pytest.mark.parametrize("level", contours.LEVELS)
def test_a_contour_joins_lines_of_one_risk(level):
    assert [contours_shows(*line)[2] for line in contours.contour(level)] == pytest.approx([level] * 97)


def test_the_plane_is_seen_without_distortion():
    """Three orthonormal directions of space, seen squarely from anywhere, give two orthonormal rows."""
    design = np.column_stack([np.ones(3), projection.U])
    steps = [[*w, 0] for w in np.linalg.inv(np.linalg.qr(design)[1]).T] + [[0, 0, 1]]
    origin, *ends = floats([[each.at_start for each in projection.seen(*step)] for step in [[0, 0, 0], *steps]])
    assert (ends - origin).T @ (ends - origin) == pytest.approx(np.eye(2))


def test_the_best_slope_hits_no_reading_and_a_worse_one_hits_most():
    ratios = list(floats(slope.Y) / floats(slope.X))
    assert slope_shows(1.3)[2] == pytest.approx(0)
    assert not np.isclose(ratios, 1.3).any()
    assert (max(ratios, key=ratios.count), ratios.count(1)) == (1, 4)


def test_the_two_losses_for_classes_are_lowest_in_different_places():
    shown = np.array([threshold_shows(cut) for cut in np.arange(0, 10, 0.1)])
    assert shown[shown[:, 2].argmin(), 1] > shown[:, 1].min()


def test_a_description_follows_the_data(monkeypatch):
    monkeypatch.setattr(costs, "Y", [1, 2, 7, 9, 19])
    assert "1, 2, 7, 9, 19" in costs.make().description
    assert "the median, 7," in costs.make().description
