import random
from fractions import Fraction as F
from itertools import combinations, product

import mpmath
import pytest

from exercises.solver import NoMinimumError, Problem, Rounded, UnsettledError, minimise, write_number
from exercises.solver.named import deadline
from tests.exercises.solver import oracles
from tests.exercises.solver.oracles import FAR

SETTING = {"pinball": "tau", "huber": "delta", "lp": "p"}
CONVEX = [
    ("squared", None),
    ("absolute", None),
    ("max", None),
    *(("pinball", tau) for tau in (0, F(1, 4), F(2, 3), 1)),
    *(("huber", delta) for delta in (F(1, 2), 2)),
]
AT_KINKS = [("zero-one", None), ("lp", F(1, 2)), ("lp", F(9, 10))]


def drawn(model, loss, setting, count, domains=("real",)):
    rng = random.Random(f"{model} {loss} {setting}")
    for _ in range(count):
        x, y, weights = oracles.draw(rng, model, weighted=loss != "max")
        settings = {SETTING[loss]: setting} if loss in SETTING else {}
        problem = Problem(model, loss, y, x, weights=weights, domain=rng.choice(domains), **settings)
        yield problem, oracles.risk_of(oracles.loss_of(loss, setting), x, y, weights, worst=loss == "max")


def counted_x(problem):
    return {x for x, weight in zip(problem.x, problem.weights, strict=True) if weight}


def has_no_minimum(problem):
    with pytest.raises(NoMinimumError):
        minimise(problem)
    return True


@pytest.mark.parametrize("model", ["constant", "origin"])
@pytest.mark.parametrize(("loss", "setting"), CONVEX)
def test_one_parameter_under_a_convex_loss(model, loss, setting):
    for problem, risk in drawn(model, loss, setting, 100, ("real", "real", "positive")):
        kinks = oracles.kinks_of(problem.x, problem.y, (-setting, setting) if loss == "huber" else (0,))
        kinks |= oracles.balance_points(problem.x, problem.y) if loss == "max" else set()
        start = 0 if problem.domain == "positive" else -FAR
        best, lowest = oracles.least(risk, [(t,) for t in oracles.with_vertices(risk, {*kinks, F(0)}) if t >= start])
        if best[0] == (start,) or best[-1] == (FAR,):
            assert has_no_minimum(problem)
        else:
            found, ends = minimise(problem), sorted({best[0], best[-1]})
            assert (list(found.best), found.flat, found.risk) == (ends, len(ends) > 1, lowest)


@pytest.mark.parametrize("model", ["constant", "origin"])
@pytest.mark.parametrize(("loss", "setting"), AT_KINKS)
def test_one_parameter_under_a_loss_that_is_least_at_a_kink(model, loss, setting):
    for problem, risk in drawn(model, loss, setting, 100, ("real", "real", "positive")):
        positive = problem.domain == "positive"
        edge = F(1, 10**30) if positive else -FAR
        points = [(t,) for t in {*oracles.kinks_of(problem.x, problem.y), edge} if t >= edge]
        best, lowest = oracles.least(risk, points, slack=1e-12)
        if best == [(edge,)] or ((edge,) in best and risk(FAR) <= lowest + 1e-12):
            assert has_no_minimum(problem)
        else:
            found = minimise(problem)
            assert (list(found.best), found.flat) == ([point for point in best if point != (edge,)], False)
            assert float(found.risk) == pytest.approx(lowest)


@pytest.mark.parametrize(("loss", "setting"), [("absolute", None), ("pinball", F(1, 4)), *AT_KINKS])
def test_a_line_that_passes_through_readings(loss, setting):
    convex = (loss, setting) not in AT_KINKS
    for problem, risk in drawn("line", loss, setting, 150):
        if len(counted_x(problem)) < 2:
            assert has_no_minimum(problem)
            continue
        best, lowest = oracles.least(risk, oracles.lines_through(problem.x, problem.y), slack=F(1, 10**12))
        found = minimise(problem)
        assert list(found.best) == (oracles.corners_of(best) if convex else best)
        assert found.flat == (convex and len(best) > 1)
        assert float(found.risk) == pytest.approx(float(lowest))


def test_a_line_under_the_largest_miss():
    for problem, risk in drawn("line", "max", None, 150):
        if len(counted_x(problem)) > 1:
            points = list(zip(problem.x, problem.y, strict=True))
            slopes = {(d - b) / (c - a) for (a, b), (c, d) in combinations(points, 2) if a != c}
            lowest = min(max(y - s * x for x, y in points) - min(y - s * x for x, y in points) for s in slopes) / 2
            best, _ = oracles.least(risk, oracles.lines_through(problem.x, problem.y, (-lowest, lowest)))
            found = minimise(problem)
            assert (list(found.best), found.risk) == (sorted({best[0], best[-1]}), lowest)


@pytest.mark.parametrize(("loss", "setting"), [("squared", None), ("huber", F(1, 2)), ("huber", 2)])
def test_no_nudge_of_a_smooth_line_does_better_or_leaves_its_region(loss, setting):
    for problem, risk in drawn("line", loss, setting, 150):
        if len(counted_x(problem)) > 1:
            found = minimise(problem)
            assert list(found.best) == oracles.corners_of(sorted(set(found.best)))
            moves = [(1, 0), *((-x, 1) for x in counted_x(problem))]
            for (w0, w1), (d0, d1), step in product(found.best, moves, (F(1, 10**9), F(-1, 10**9))):
                nudged = (w0 + step * d0, w1 + step * d1)
                assert risk(w0, w1) == found.risk <= risk(*nudged)
                assert (risk(*nudged) == found.risk) == oracles.is_within(nudged, found.best)


def test_a_huber_line_is_found_across_ninety_orders_of_magnitude(monkeypatch):
    monkeypatch.setattr(deadline, "SECONDS", 10)
    draw = random.Random(2)
    x, y = ([draw.randint(-99, 99) * F(10) ** draw.randint(-45, 45) for _ in range(1000)] for _ in "xy")
    problem = Problem("line", "huber", y, x, delta=1)
    pulls = [max(-1, min(miss, 1)) for miss in problem.residuals(*minimise(problem).best[0])]
    assert sum(pulls) == sum(pull * lever for pull, lever in zip(pulls, x, strict=True)) == 0


@pytest.mark.parametrize(("loss", "settings"), [("huber", {"delta": 1}), ("lp", {"p": 3})])
def test_a_search_past_its_time_is_refused(loss, settings, monkeypatch):
    monkeypatch.setattr(deadline, "SECONDS", -1)
    with pytest.raises(UnsettledError, match="seconds"):
        minimise(Problem("line", loss, [1, 5, 2], [0, 1, 2], **settings))


@pytest.mark.parametrize("tau", [0, 1])
def test_a_line_with_one_free_side_is_unbounded(tau):
    with pytest.raises(NoMinimumError, match="unbounded"):
        minimise(Problem("line", "pinball", [1, 5, 2], [0, 1, 2], tau=tau))


@pytest.mark.parametrize("model", ["constant", "origin", "line"])
@pytest.mark.parametrize("p", [F(11, 10), F(3, 2), 3, F(9, 2), 60])
def test_no_nudge_in_the_thirteenth_digit_improves_an_lp_fit(model, p):
    def power(e):
        return F(str(mpmath.power(mpmath.mpmathify(abs(e)), mpmath.mpmathify(p))))

    for problem, _ in drawn(model, "lp", p, 12):
        if len(counted_x(problem) - ({0} if model == "origin" else set())) < len(problem.parameter_names):
            continue
        [best] = minimise(problem).best
        with mpmath.workdps(200):
            risk = oracles.risk_of(power, problem.x, problem.y, problem.weights)
            moves = [(1, 0), *((-x, 1) for x in counted_x(problem))] if model == "line" else [(1,)]
            for move, step in product(moves, (F(1, 10**13), F(-1, 10**13))):
                assert risk(*best) <= risk(*(w + step * d for w, d in zip(best, move, strict=True)))


@pytest.mark.parametrize(
    ("p", "y", "expected"),
    [
        (3, [0, 0, 0, 0, 1], F(1, 3)),
        (F(3, 2), [0, 0, 1], F(1, 5)),
        (F(7, 5), [F(1, 3), 1, 2, F(8, 3)], F(3, 2)),
        (F(101, 100), [-1, 0, 1], 0),
        (1000, [1, 2, 9, 10], F(11, 2)),
        (4, [7, 7], 7),
    ],
)
def test_a_rational_lp_minimiser_is_exact(p, y, expected):
    [(best,)] = minimise(Problem("constant", "lp", y, p=p)).best
    assert (best, type(best)) == (expected, F)


def test_an_lp_minimiser_a_hair_from_the_midrange_is_not_called_exact():
    [(best,)] = minimise(Problem("constant", "lp", [-2, 1, 2], p=301)).best
    assert isinstance(best, Rounded)
    assert best * 300 * 2**300 == pytest.approx(1, rel=1e-12)  # the first order of (2 + h)^300 - (2 - h)^300 = 1


def test_symmetry_makes_one_parameter_of_an_lp_line_exact():
    [(w0, w1)] = minimise(Problem("line", "lp", [1, 0, 1], [-1, 0, 1], p=4)).best
    assert write_number(w1) == "0"
    assert float(w0) == pytest.approx(1 / (1 + 2 ** (-1 / 3)), rel=1e-14)


@pytest.mark.parametrize(
    ("loss", "settings"), [("absolute", {}), ("max", {}), ("huber", {"delta": 1}), ("lp", {"p": 3})]
)
def test_a_huge_offset_only_moves_the_line(loss, settings):
    x, y, offset = [0, 1, 2, 4, 7], [F(1, 10), 3, 2, 9, 11], 10**25
    [(w0, w1)] = minimise(Problem("line", loss, y, x, **settings)).best
    [(v0, v1)] = minimise(Problem("line", loss, [v + offset for v in y], [u + offset for u in x], **settings)).best
    assert float(v1) == pytest.approx(float(w1), rel=1e-14)
    assert float(v0) == pytest.approx(float(w0 + offset - w1 * offset), rel=1e-14)


@pytest.mark.parametrize(
    ("model", "loss", "settings", "n"),
    [("line", "zero-one", {}, 1001), ("line", "lp", {"p": F(1, 2)}, 101), ("constant", "lp", {"p": F(1, 2)}, 1001)],
)
def test_a_slow_method_refuses_past_its_size(model, loss, settings, n):
    with pytest.raises(UnsettledError, match=f"{n - 1:,} readings"):
        minimise(Problem(model, loss, range(n), range(n), **settings))
