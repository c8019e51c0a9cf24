"""Derived keys, against formulas worked by hand and a search in floating point."""

import json
import math
import statistics
import threading
from functools import cache

import pytest

from exercises.authoring.definitions import read_definition
from exercises.authoring.family import family_of
from exercises.authoring.faults import Fault
from exercises.authoring.loss import waiting
from exercises.authoring.loss.subject import Subject
from exercises.authoring.loss.working import extend_working, start_working
from exercises.authoring.preview import preview
from exercises.authoring.selftest import try_version
from tests.exercises.authoring.making import data_of, verdicts


def from_loss(loss, **fields):
    return read_definition({"kind": "loss", "title": "T", "loss": loss, **fields})


@cache
def family(loss, **fields):
    definition = from_loss(loss, **fields)
    return family_of("own", definition, json.loads(json.dumps(start_working(Subject.of(definition)))))


def searched(risk, low, high):
    for _ in range(8):
        step = (high - low) / 200
        best = min((low + step * place for place in range(1, 200)), key=risk)
        low, high = best - step, best + step
    return best


def test_the_whole_question_is_derived_from_a_loss():
    made = family("(y - h)^2 / y").generate(7)
    (y,) = data_of(made)
    best = statistics.harmonic_mean(y)
    right = {
        "risk": "ybar - 2h + h^2 mean(1/y_i)",
        "slope": "2h/n sum(1/y_i) - 2",
        "condition": "h sum(1/y_i) = n",
        "formula": "1/mean(1/y_i)",
        "value": f"{float(best):.2f}",
        "least": f"{float(statistics.mean(y) - best):.3f}",
    }
    assert verdicts(made, **right) == ["correct"] * 6
    wrong = {
        "risk": "sum((y_i - h)^2/y_i)",
        "slope": "2 - 2h mean(1/y_i)",
        "condition": "h = ybar",
        "formula": "1/sum(1/y_i)",
    }
    assert verdicts(made, **wrong) == ["sum-for-mean", "sign", "plain-loss", "constant-once"]
    assert verdicts(made, formula="2/mean(1/y_i)", value=2 * best) == ["incorrect", "correct"]


def test_a_courses_notation_reaches_a_derived_question():
    made = family("(y - h)^2 / y").generate(7, notation="J, m, c")
    assert "$J(c)$" in made["text"]
    assert verdicts(made, slope="2c/m sum(1/y_i) - 2", formula="m/sum(1/y_i)") == ["correct"] * 2


@pytest.mark.parametrize(
    ("loss", "fields", "by_hand", "reach"),
    [
        ("(ln y - ln h)^2", {"model": "origin"}, lambda y, h: math.log(y / h) ** 2, (0, 20)),
        ("-y ln(h) - (1-y) ln(1-h)", {"data": "binary"}, lambda y, h: -math.log(h if y else 1 - h), (0, 1)),
        ("(y - h)^4", {"data": "signed"}, lambda y, h: (y - h) ** 4, (-10, 10)),
        ("max(y - h, 2(h - y))", {"data": "decimals"}, lambda y, h: max(y - h, 2 * (h - y)), (0, 11)),
    ],
)
def test_the_numeric_keys_agree_with_a_search(loss, fields, by_hand, reach):
    for seed in range(4):
        made, faults = try_version(family(loss, **fields), from_loss(loss, **fields), seed)
        *x, y = data_of(made)
        pairs = [(float(a), float(b)) for a, b in zip(x[0] if x else [1] * len(y), y, strict=True)]

        def risk(w, pairs=pairs):
            return statistics.fmean(by_hand(b, w * a) for a, b in pairs)

        best = searched(risk, *reach)
        assert not faults
        assert verdicts(made, value=f"{best:.6f}") + verdicts(made, least=f"{risk(best):.6f}") == ["correct"] * 2
        assert verdicts(made, value=f"{best + 0.02:.6f}") != ["correct"]


def test_a_formula_is_judged_only_where_the_loss_has_a_value():
    made = family("-y ln(h) - (1-y) ln(1-h)", data="binary").generate(1)
    assert verdicts(made, risk="-ybar ln(h/(1 - h)) - ln(abs(1 - h))") == ["correct"]


def test_a_line_is_asked_for_both_its_parameters():
    made = family("(y - h)^2", model="line", asks=("formula", "value")).generate(3)
    slope, intercept = statistics.linear_regression(*data_of(made))
    answers = {"formula_w1": "r sd(y)/sd(x)", "value_w0": f"{intercept:.5f}", "value_w1": f"{slope:.5f}"}
    assert verdicts(made, **answers) == ["correct"] * 3


def test_without_a_closed_form_it_says_so_and_asks_for_numbers():
    shown = preview(from_loss("abs(y - h)/y", model="origin"), 1, "R, n, h")
    assert "No closed form was found" in shown.notes[0]
    assert "in pieces" in shown.notes[1]
    assert [part["id"] for part in shown.versions[0].question["parts"]] == ["risk", "value", "least"]


def test_a_slope_of_pieces_is_short_and_says_where_it_holds():
    made = family("max(y - h, 0)^2 + 2 max(h - y, 0)^2").generate(1)
    slope = made["parts"][1]["key"]
    assert slope.count("sign") == 1
    assert verdicts(made, slope="mean(4 max(h - y_i, 0) - 2 max(y_i - h, 0))") == ["correct"]
    assert "away from the points where its pieces meet" in made["solution"]


def test_a_closed_form_that_needs_something_of_the_data_says_so():
    made = family("(y - h)^2", data="signed", positive=True).generate(1)
    assert "that give a minimum" in made["text"]
    assert r"All this needs $\frac{\sum y_{i}}{n} > 0$" in made["solution"]


def test_a_preview_does_not_wait_for_the_solver_and_starts_one_at_a_time(monkeypatch):
    may_end, started = threading.Event(), []

    def held(subject):
        started.append(subject)
        may_end.wait()
        return start_working(subject)

    monkeypatch.setattr(waiting, "start_working", held)
    first, second = from_loss("5 (y - h)^2"), from_loss("6 (y - h)^2")
    try:
        assert [preview(each, 1, "R, n, h", 0.01) for each in (first, second, first)] == [None] * 3
        assert "`z` is not a name" in str(preview(from_loss("z h"), 1, "R, n, h", 0.01).versions[0].faults[0])
    finally:
        may_end.set()
    assert preview(first, 1, "R, n, h").varying
    assert started == [Subject.of(first)]


def test_a_closed_form_that_the_solver_contradicts_is_not_used():
    subject = Subject.of(from_loss("(y - h)^2 / y"))
    working = {"closed_form": {"h": "mean(y)"}, "provided": [], "solved": []}
    with pytest.raises(Fault, match="disagree"):
        extend_working(subject, working)


@pytest.mark.parametrize(
    ("loss", "fields", "field", "cause"),
    [
        ("(y - z)^2", {}, "loss", "`z` is not a name"),
        ("y^2", {}, "loss", "must depend on the prediction"),
        ("(y - h)^3", {}, "loss", "no minimum"),
        ("(y - h)^2 / h", {}, "loss", "seek only a positive value"),
        ("(ln(y) - h)^2", {"data": "signed"}, "data", "no value for a reading of -9"),
        ("(y - h)^2", {"model": "line", "positive": True}, "positive", "one-parameter"),
    ],
)
def test_a_loss_that_makes_no_question_says_why(loss, fields, field, cause):
    with pytest.raises(Fault, match=cause) as raised:
        family(loss, **fields)
    assert raised.value.path == (field,)
