"""Typed losses, descent, and what the script needs to move a reading."""

import json
import os
import random
import statistics
from fractions import Fraction

import pytest

from exercises.exploring.comparison import Setup
from exercises.exploring.floats import FUNCTIONS
from exercises.exploring.losses import LOSSES, TYPED
from exercises.maths.functions import BY_NODE
from lossquiz.core.work import children, ledger
from lossquiz.study.explorer import exact
from tests.service.test_explorer import best, found, link

POINTS = "x,y\n1,1\n2,3\n3,5\n4,5\n"
COLUMNS = {"x": [1, 2, 3, 5], "y": [2, 3, 7, 6], "weights": [1, 2, 0, 3]}
pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("error::RuntimeWarning")]


@pytest.fixture
def explore(client):
    def post(readings=POINTS, model="origin", path="/explore/", **fields):
        return client.post(path, {"readings": readings, "model": model, **fields})

    return post


def steps(page):
    return [[float(value) for value in step.values] for step in page.context["view"].descent.steps]


@pytest.mark.parametrize("name", LOSSES)
def test_curves_have_the_solvers_own_risk(name):
    columns = {key: column for key, column in COLUMNS.items() if name != "max" or key != "weights"}
    setup = Setup("line", columns, {}, {"p": Fraction(4, 3), "tau": Fraction(1, 5), "delta": Fraction(3, 2)})
    fits = [(Fraction(a, 3), Fraction(b, 3)) for a in range(-3, 7) for b in range(-2, 6)]
    exactly = [float(setup.problem(name).risk(*fit)) for fit in fits]
    assert setup.surface(setup.loss(name)).risk(fits) == pytest.approx(exactly)


@pytest.mark.parametrize(
    "formula",
    [
        "e^2/y",
        "ln(cosh(e)) + tanh(h) sinh(x e/9)",
        "max(e, -2e, 1) min(h, 9)",
        "cbrt(e)^4 + |e|^1.5",
        "2^h e^(-y h)",
        "sin(e) + cos(2h) tan(h) + arctan(x e)",
    ],
)
def test_the_gradient_is_the_slope_of_the_risk(formula):
    setup = Setup("line", COLUMNS, {}, formula=formula)
    surface = setup.surface(setup.loss(TYPED))
    fit, nudge = surface.design[:, 0] * 0.37, 1e-6
    slopes = [(surface.risk(fit + way) - surface.risk(fit - way)) / 2 / nudge for way in ([nudge, 0], [0, nudge])]
    assert surface.gradient(fit) == pytest.approx(slopes, rel=1e-5)
    assert {row.spellings.split()[0] for row in BY_NODE.values()} == set(FUNCTIONS)


@pytest.mark.parametrize(
    ("formula", "model", "expected"),
    [
        ("(y - ŷ)^2 / y", "constant", f"h ≈ {statistics.harmonic_mean([1, 3, 5, 5]):.5g}"),
        ("(ln(y) - ln(h))^2", "constant", f"h ≈ {statistics.geometric_mean([1, 3, 5, 5]):.5g}"),
        ("e^2", "line", "w0 ≈ 0, w1 ≈ 1.4"),
        ("[e != 0]", "line", "w0 ≈ -1, w1 ≈ 2"),
    ],
)
def test_a_typed_loss_is_estimated_at_once_and_shared(client, explore, formula, model, expected):
    page = explore(model=model, formula=formula)
    assert best(page) == best(client.get(link(page))) == [expected]
    assert "numerical estimate" in page.text


def test_the_solver_has_the_last_word_and_its_time_is_charged(explore, monkeypatch):
    charges = []
    monkeypatch.setattr(ledger.Share, "charge", lambda _, seconds: charges.append(seconds))
    monkeypatch.setattr(exact, "SECONDS", 60)
    before = os.times().children_user
    with ledger.Share("visitor").metered():
        page = explore(formula="|e|", path="/explore/exact/")
    assert best(page) == ["every w from 5/4 (1.25) to 3/2 (1.5)"]
    assert "estimate" not in page.text
    assert max(charges) >= os.times().children_user - before > 0


def test_the_estimate_stands_when_the_solver_is_stopped_or_busy(explore, monkeypatch):
    monkeypatch.setattr(exact, "SECONDS", 0.001)
    page = explore(formula="2e^2", path="/explore/exact/")
    assert (best(page), "did not finish" in page.text) == (["w ≈ 1.4"], True)
    monkeypatch.setattr(children, "LONGEST_WAIT", 0)
    with children.one_child():
        page = explore(formula="3e^2", path="/explore/exact/")
    assert (best(page), "solver is busy" in page.text) == (["w ≈ 1.4"], True)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"formula": "print(h)"}, "is not a name"),
        ({"formula": "y^2"}, "must use the prediction"),
        ({"formula": "x e^2", "model": "constant"}, "a constant does not have"),
        ({"formula": "e"}, "No lowest point"),
        ({"formula": "e^(-y h)"}, "No lowest point"),
        ({"formula": "h + 9^9^9^9"}, "no value"),
        ({"descent": "typed"}, "Type a loss to descend"),
        ({"descent": "typed", "formula": "e^2/h"}, "no value at this start"),
        ({"descent": "squared", "step": "-1"}, "above 0"),
        ({"descent": "squared", "start": "far"}, "For the start"),
        ({"descent": "squared", "step": "1000"}, "smaller step size"),
    ],
)
def test_a_fault_is_named_and_leaves_the_other_fits(explore, fields, cause):
    page = explore(loss="squared", **fields)
    assert cause in page.text
    assert best(page)[0] in ("w = 7/5 (1.4)", "h = 7/2 (3.5)")


def test_descent_takes_the_textbook_steps(client, explore):
    page = explore(model="line", loss="absolute", descent="squared", step="0.05", start="1", slope="-1")
    w0, w1 = 1, -1
    for row in steps(page):
        misses = [(x, y - w0 - w1 * x) for x, y in [(1, 1), (2, 3), (3, 5), (4, 5)]]
        assert row == pytest.approx([w0, w1, sum(e * e for _, e in misses) / 4], rel=1e-4)
        w0, w1 = w0 + 0.05 * sum(e for _, e in misses) / 2, w1 + 0.05 * sum(x * e for x, e in misses) / 2
    assert len(steps(page)) == 61
    assert steps(client.get(link(page))) == steps(page)
    assert steps(explore(loss="squared", descent="squared"))[-1][0] == pytest.approx(1.4, abs=0.02)


def test_a_drag_is_sent_the_same_fits_and_no_panels(explore):
    fields = {"loss": ["squared", "absolute"], "formula": "e^4", "descent": "typed"}
    brief, full = explore(path="/explore/brief/", **fields), explore(**fields)
    assert found(r"<td>.*?</td>", brief) == found(r"<td>.*?</td>", full)[:9]
    assert (brief.text.count("<svg"), best(brief)) == (3, [])


def test_the_table_that_the_script_writes_keeps_every_column(explore):
    page = explore('Notes\nname;Zeit;Höhe\n"A, b";1;1,5 kg\nBo;2;1/3 kg\n', loss="squared")
    table = json.loads(found(r'type="application/json">(.*?)</script>', page)[0])
    assert (table["rows"], table["places"]) == ([['"A, b"', "1", "1.5"], ["Bo", "2", "1/3"]], {"x": 1, "y": 2})
    assert best(explore("\n".join(map(",".join, [table["head"], *table["rows"]])), loss="squared")) == best(page)


def test_pairs_that_look_like_thousands_are_points_for_a_line(explore):
    assert best(explore("(1,200)\n(2,400)", loss="squared")) == ["w = 200"]
    assert best(explore("(1,200)\n(2,400)", "constant", loss="squared", decimal="point")) == ["h = -1800"]


def test_odd_readings_losses_and_windows_never_fail(explore):
    draw = random.Random(1)
    values = [[0], [7], [0, 1, 2], ["1e15", "-1e15", 3], ["1e-30", "3e-30"], ["999999999999998", "999999999999999"]]
    formulas = ["", "e^100", "1/e", "h^h", "-e^2", "sqrt(h)", "exp(exp(h))", "sign(e)", "0h", "ln(y-9) h", "cosh(e)"]
    for _ in range(30):
        x, y = draw.choice(values), draw.choice(values)
        fields = {
            "readings": "x,y\n" + "".join(f"{draw.choice(x)},{draw.choice(y)}\n" for _ in range(draw.randint(1, 4))),
            "model": draw.choice(["constant", "origin", "line"]),
            "loss": draw.choice(list(LOSSES)),
            "p": draw.choice(["0.1", "20"]),
            "formula": draw.choice(formulas),
            "descent": draw.choice([*LOSSES, *[TYPED] * 7]),
            "step": draw.choice(["", "", "1", "1e15", "1e-40"]),
            "start": draw.choice(["", "1", "-1e15"]),
            "window": draw.choice(["", "-9 9 -9 9", "0 0 nan 1", "-1e-29 1e-29 -1e-29 1e-29"]),
        }
        page = explore(**fields)
        assert page.status_code == 200, fields
        assert not found(r'[ ML"]-?(nan|inf)\b|(arg is|math domain|cannot convert|zero-size)', page), fields
