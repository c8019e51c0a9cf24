import math
import random
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

from exercises.solver import LinearProblem, NoMinimumError, Problem, Rounded, UnsettledError, fit, matrices, minimise
from tests.exercises.solver import linear_oracles as oracle


def small(seed, labels=False):
    """Few different values, so that ties, collinear columns and crowded kinks are common."""
    rng = random.Random(seed)
    n, d = rng.randint(1, 6), rng.randint(1, 3)
    X = [[rng.randint(-2, 2) for _ in range(d)] for _ in range(n)]
    values = rng.choice([(0, 1), (-1, 1)]) if labels else range(-3, 4)
    return rng, X, [rng.choice(values) for _ in range(n)]


def floats(values):
    return np.array(values, float)


def test_matrices_agree_with_numpy():
    for seed in range(150):
        _, X, y = small(seed)
        A, d = floats(X), len(X[0])
        square = X[:d] if len(X) >= d else matrices.gram(X)
        assert matrices.rank(X) == np.linalg.matrix_rank(A) == d - len(matrices.null_space(X))
        assert not any(any(matrices.apply(X, v)) for v in matrices.null_space(X))
        assert np.allclose(floats(matrices.gram(X)), A.T @ A)
        assert np.allclose(floats(matrices.transpose(X)), A.T)
        assert np.allclose(A @ floats(matrices.least_squares(X, y)), A @ np.linalg.pinv(A) @ y)
        assert (matrices.solve(X, y) is not None) == np.allclose(A @ np.linalg.pinv(A) @ y, y)
        assert float(matrices.determinant(square)) == pytest.approx(np.linalg.det(floats(square)), abs=1e-9)
        if matrices.determinant(square):
            assert np.allclose(floats(matrices.inverse(square)), np.linalg.inv(floats(square)))
        else:
            with pytest.raises(ValueError, match="no inverse"):
                matrices.inverse(square)


def test_least_squares_gives_the_shortest_minimiser_and_the_lines_to_the_rest():
    for seed in range(150):
        _, X, y = small(seed)
        found = fit(problem := LinearProblem(X, y))
        assert np.allclose(floats(found.best), [np.linalg.pinv(X) @ y])
        assert len(found.lines) == len(X[0]) - np.linalg.matrix_rank(X) == len(X[0]) - problem.rank
        assert found.flat == bool(found.lines)


@pytest.mark.parametrize("intercept", ["free", "penalised", "none"])
def test_ridge_agrees_with_numpy(intercept):
    for seed in range(40):
        _, X, y = small(seed)
        A = floats(X) if intercept == "none" else np.c_[np.ones(len(X)), X]
        penalised = np.diag([intercept != "free"] + [1] * (A.shape[1] - 1))
        found = fit(LinearProblem(X, y, intercept=intercept, penalty="ridge", strength=F(1, 3)))
        assert np.allclose(floats(found.best), [np.linalg.solve(A.T @ A + len(y) / 3 * penalised, A.T @ y)])


def test_one_feature_lasso_is_a_soft_threshold():
    for y, strength in product([(3, 1, 5), (-3, 1, -5)], [0, 1, 13, F(40, 3), 14]):
        c = F(y[0] + 2 * y[1] + 3 * y[2], 3)
        expected = max(abs(c) - F(strength) / 2, 0) * (1 if c > 0 else -1) / F(14, 3)
        assert fit(LinearProblem([[1], [2], [3]], y, penalty="lasso", strength=strength)).best == ((expected,),)


@pytest.mark.parametrize("penalty", [None, "ridge", "lasso"])
@pytest.mark.parametrize("loss", ["squared", "absolute", "pinball", "hinge"])
def test_all_that_is_listed_is_best_and_nothing_near_is_better(loss, penalty):
    for seed in range(30):
        rng, X, y = small(seed, loss == "hinge")
        weights, tau = [1, *(rng.randint(0, 3) for _ in y[1:])], F(rng.randint(0, 4), 4)
        settings = {"penalty": penalty, "strength": F(1, 2)} if penalty else {}
        found = fit(LinearProblem(X, y, loss, weights=weights, tau=tau, **settings))
        terms = {"tau": float(tau), "weights": floats(weights)} | ({penalty: 0.5} if penalty else {})
        w = floats(found.best[0])
        ways = [*floats(found.rays), *floats(found.lines), *-floats(found.lines)]
        for point in [*found.best, *(w + 50 * way for way in ways)]:
            assert oracle.risk(X, y, point, loss, **terms) == pytest.approx(float(found.risk), abs=1e-9)
        for way in product(range(-2, 3), repeat=len(w)):
            near = oracle.risk(X, y, w + floats(way) / 100, loss, **terms) - float(found.risk)
            assert near > (-1e-12 if found.flat or not any(way) else 1e-12)


@pytest.mark.parametrize("loss", ["hinge", "absolute"])
def test_the_corners_are_the_best_of_all_the_points_where_kinks_meet(loss):
    for seed in range(200):
        _, X, y = small(seed, loss == "hinge")
        points = list(oracle.meeting_points(X, [1 if each == 1 else -1 for each in y] if loss == "hinge" else y))
        if points:
            found, least = fit(LinearProblem(X, y, loss)), min(oracle.risk(X, y, w, loss) for w in points)
            best = {tuple(w.round(6)) for w in points if oracle.risk(X, y, w, loss) < least + 1e-9}
            assert sorted(best) == [tuple(floats(w).round(6)) for w in found.best]
            assert bool(found.rays) == (
                loss == "hinge"
                and oracle.is_separable([floats(x) * (1 if c == 1 else -1) for x, c in zip(X, y, strict=True)])
            )


def test_a_line_under_absolute_loss_agrees_with_the_method_for_lines():
    rng = random.Random(1)
    x, y = ([rng.randint(0, 9) for _ in range(80)] for _ in range(2))
    found = fit(LinearProblem([[each] for each in x], y, "absolute", intercept="free"))
    assert found.best == minimise(Problem("line", "absolute", y, x)).best


def test_logistic_risk_has_a_minimum_exactly_when_no_boundary_separates():
    outcomes = set()
    for seed in range(100):
        _, X, y = small(seed, labels=True)
        rows = floats([floats(x) * (1 if label == 1 else -1) for x, label in zip(X, y, strict=True)])
        outcomes.add(separable := oracle.is_separable(rows))
        if separable:
            with pytest.raises(NoMinimumError, match="keeps falling"):
                fit(LinearProblem(X, y, "logistic"))
        strength = F(1, 10) if separable else 0
        found = fit(LinearProblem(X, y, "logistic", penalty="ridge", strength=strength))
        w = floats(found.best[0])
        assert np.allclose(rows.T @ (1 / (1 + np.exp(rows @ w))) / len(y), 2 * float(strength) * w, atol=1e-12)
        assert float(found.risk) == pytest.approx(oracle.risk(X, y, w, "logistic", ridge=float(strength)))
        assert len(found.lines) == (0 if separable else len(w) - np.linalg.matrix_rank(X))
    assert outcomes == {True, False}


@pytest.mark.parametrize("scale", [F(1), F(10) ** 60, F(10) ** -60])
def test_a_logistic_fit_of_two_groups_gives_their_log_odds_at_any_scale(scale):
    found = fit(LinearProblem([[0]] * 2 + [[scale]] * 4, [0, 1, 0, 1, 1, 1], "logistic", intercept="free"))
    [(w0, w1)] = found.best
    assert (w0, type(w0), type(w1)) == (0, F, Rounded)
    assert float(w1 * scale) == pytest.approx(math.log(3), rel=1e-14)


@pytest.mark.parametrize("loss", ["squared", "absolute", "pinball", "hinge", "logistic"])
def test_the_gradient_is_the_slope_of_the_risk(loss):
    X, y, w = [[1, 2], [3, -1], [-2, 1]], [1, 0, 1], (F(2, 7), F(-1, 5))
    problem = LinearProblem(X, y, loss, penalty="ridge", strength=2, tau=F(1, 4))
    ends = [[oracle.risk(X, y, floats(w) + s * way, loss, 2, tau=0.25) for s in (1e-6, -1e-6)] for way in np.eye(2)]
    assert np.allclose(floats(problem.gradient(*w)), [(up - down) / 2e-6 for up, down in ends])


def test_a_region_with_too_many_corners_is_marked_as_incomplete():
    X = [[int(i == j) for j in range(9)] for i in range(9)] * 2
    found = fit(LinearProblem(X, [0] * 9 + [1] * 9, "absolute"))
    assert (found.flat, found.complete, len(found.best), found.risk) == (True, False, 1, F(1, 2))


def test_too_many_readings_are_refused_at_once():
    with pytest.raises(UnsettledError, match="5,000 readings"):
        fit(LinearProblem([[1]] * 5001, [1] * 5001, "hinge"))
