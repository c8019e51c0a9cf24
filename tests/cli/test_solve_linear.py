import json

import pytest
from typer.testing import CliRunner

from lossquiz.ops.cli import app

HOUSES = "town,area,rooms,price\nA,1,0,3\nB,0,1,4\nC,1,1,6\nD,2,1,8\n"
LINE = {"model": "line", "loss": "squared", "x": [1, 2, 3], "y": [1, 2, 6]}
ROWS = {"model": "linear", "loss": "squared", "x": [[1, 2], [2, 4], [3, 6]], "y": [1, 2, 6]}
LABELS = {"model": "origin", "loss": "hinge", "x": [-2, 1, 4], "y": [0, 1, 1]}


def solve(content, *arguments):
    return CliRunner().invoke(app, ["solve", *arguments], input=content)


def reply(request):
    return json.loads(solve(json.dumps(request), "--jsonl").stdout)


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (
            ROWS,
            {"best": [{"w0": "-2", "w1": "1/2", "w2": "1"}], "rank": 2, "lines": [{"w0": "0", "w1": "2", "w2": "-1"}]},
        ),
        (LINE | {"penalty": "ridge", "lambda": 1}, {"best": [{"w0": "1", "w1": "1"}], "risk": "3", "flat": False}),
        (LINE | {"penalty": "lasso", "lambda": "10/3"}, {"best": [{"w0": "3", "w1": "0"}], "risk": "14/3"}),
        (LINE | {"model": "constant", "penalty": "ridge", "lambda": 0.5}, {"best": [{"h": "2"}]}),
        (LABELS | {"at": {"w": 0.5}}, {"best": [{"w": "1"}], "rays": [{"w": "1"}], "risk": "0", "risk_at": "1/6"}),
        (LABELS | {"model": "constant", "loss": "logistic"}, {"best": [{"h": "0.6931471805599453"}]}),
    ],
)
def test_replies(asked, expected):
    assert expected.items() <= reply(asked).items()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (LABELS | {"loss": "logistic"}, "no minimum: a boundary leaves no reading on the wrong side"),
        (LABELS | {"y": [-1, 0, 1]}, "labels"),
        (LABELS | {"intercept": "free"}, "has no intercept"),
        (LABELS | {"domain": "positive"}, "domain must be real"),
        (LABELS | {"y": []}, "between 1 and"),
        (LABELS | {"x": None}, "needs x"),
        (LINE | {"lambda": 1}, "needs a penalty"),
        (LINE | {"penalty": "ridge"}, "needs a lambda"),
        (LINE | {"penalty": "ridge", "lambda": -1}, "0 or more"),
        (ROWS | {"x": [1, 2, 3]}, "list of rows"),
        (ROWS | {"x": [[1], [2, 3], [4]]}, "2 in row 2"),
        (ROWS | {"x": [[], [], []]}, "between 1 and 50 features"),
        (ROWS | {"loss": "huber"}, "must be one of"),
    ],
)
def test_errors_name_their_cause(asked, cause):
    assert cause in reply(asked)["error"]


@pytest.mark.parametrize("columns", [[], ["--y", "price"], ["--x", "area", "--x", "3", "--y", "4"]])
def test_a_file_with_several_features(columns):
    done = solve(HOUSES, "-", "--model", "linear", *columns)
    assert "Best: w0 = 1, w1 = 2, w2 = 3\n" in done.stdout
    assert "[[4, 4, 3], [4, 6, 3], [3, 3, 3]] w = [21, 25, 18]" in done.stdout
    assert "x2 is column 3, “rooms”." in done.stderr


def test_a_file_with_a_penalty_or_labels():
    ridge = solve("y,x\n1,1\n2,2\n6,3\n", "-", "--model", "line", "--penalty", "ridge", "--lambda", "1")
    assert "Best: w0 = 1, w1 = 1\nLeast risk, with the penalty: 3\n" in ridge.stdout
    hinge = solve("x,y\n-2,-1\n1,1\n", "-", "--model", "origin", "--loss", "hinge")
    assert "Best: w = 1\nIt stays best on adding any positive multiple of\n  w = 1\n" in hinge.stdout


def test_a_faulty_cell_in_a_feature_is_an_error_and_not_a_column_left_out():
    done = solve(HOUSES.replace("C,1,1", "C,1,?"), "-", "--model", "linear")
    assert done.exit_code == 1
    assert "Row 4" in done.stderr
