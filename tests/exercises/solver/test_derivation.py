import pytest

from exercises.checker import Spec, check
from exercises.solver import derive
from exercises.solver.formula import tasks

SYMBOLS = {"x": "positive-data", "y": "positive-data"}


def verdict(key, response, kind="expression", **parameters):
    return check(Spec.of({"kind": kind, "key": key, "symbols": SYMBOLS | parameters}), response).verdict


def derivation(loss, model="constant", domain="positive", positive="xy"):
    return tasks.derive(model, loss, domain, set(positive))


@pytest.mark.parametrize(
    ("loss", "model", "key"),
    [
        ("(1/h - 1/y)^2", "constant", "1 / mean(1/y_i)"),
        ("(h/y - 1)^2", "constant", "sum(1/y_i) / sum(1/y_i^2)"),
        ("h - y log(h)", "constant", "mean(y)"),
        ("y/h + h/y", "constant", "sqrt(sum(y_i) / sum(1/y_i))"),
        ("(sqrt(y) - sqrt(h))^2", "constant", "mean(sqrt(y_i))^2"),
        ("(exp(y) - exp(h))^2", "constant", "log(mean(exp(y_i)))"),
        ("(y_i - h)^2 / x_i", "constant", "sum(y_i / x_i) / sum(1 / x_i)"),
        ("(abs(y - 1) - h)^2", "constant", "mean(abs(y_i - 1))"),
        ("(y - h)^2 / x", "origin", "ybar / xbar"),
        ("log(h / y)^2", "origin", "exp(mean(log(y_i / x_i)))"),
    ],
)
def test_closed_forms(loss, model, key):
    [form] = derivation(loss, model).closed_form.values()
    assert verdict(key, form) == "correct"


def test_an_absolute_miss_in_disguise_gives_a_median():
    assert verdict("median(y)/2", derivation("3 abs(y - 2h) + 1", domain="real").closed_form["h"]) == "correct"


def test_the_steps_hold_the_slope_and_the_condition():
    steps = derivation("(y - h)^2 / y").steps
    formulas = {step.name: step.formula for step in steps}
    assert verdict("mean((y_i - h)^2 / y_i)", formulas["R(h)"], h="positive") == "correct"
    assert verdict("-2/n sum((y_i - h) / y_i)", formulas["R'(h)"], h="positive") == "correct"
    assert verdict("sum(h / y_i) = n", formulas[""], "equation", h="positive") == "correct"


@pytest.mark.parametrize(
    ("loss", "slope"),
    [
        ("abs(1/h - 1/y)", "mean(sign(h - y_i)) / h^2"),
        ("max(0, y - h)", "-mean(1 + sign(y_i - h)) / 2"),
        ("abs(y - h)^3", "3 mean((h - y_i) abs(h - y_i))"),
    ],
)
def test_the_slope_is_given_between_kinks(loss, slope):
    found = derivation(loss)
    assert verdict(slope, found.steps[2].formula, h="positive") == "correct"
    assert "kinks" in found.steps[-1].words


def test_a_form_that_may_leave_the_domain_says_so():
    found = derivation("-y log(h) - (1 - y) log(1 - h)", domain="real", positive="")
    assert (found.closed_form, found.provided) == ({"h": "sum(y_i)/n"}, "sum(y_i)/n > 0 and sum(y_i)/n < 1")


@pytest.mark.parametrize(
    ("loss", "model", "reason"),
    [
        ("-(y - h)^2", "constant", "global minimum"),
        ("(y - h)^2 / y", "constant", "positive data"),
        ("x (y - h)^2", "line", "positive data"),
        ("(y^2 - h^2)^2", "constant", "tie"),
        ("log(1 + (y - h)^2)", "constant", "outside the sums"),
        ("(y - h)^4", "line", "no simple solution"),
        ("y^2", "constant", "does not depend"),
    ],
)
def test_a_stationary_point_is_not_taken_for_a_minimum(loss, model, reason):
    found = derivation(loss, model, "real", positive="")
    assert not found.closed_form
    assert reason in found.steps[-1].words


def test_symbols_must_be_data():
    with pytest.raises(ValueError, match="positive-data"):
        derive("constant", "(y - h)^2", symbols={"y": "real"})
