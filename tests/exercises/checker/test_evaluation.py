from fractions import Fraction

import pytest

from exercises.checker.evaluation import evaluate, holds


def test_a_formula_has_its_exact_value_or_none():
    assert evaluate("mean((y_i - h)^2)", {"y": [1, 2, 6], "h": 2}) == Fraction(17, 3)
    assert evaluate("1/(h - 2)", {"h": 2}) is None


@pytest.mark.parametrize(
    ("relation", "values", "truth"),
    [
        ("7/5 = 1.4", {}, True),
        ("1 < 2 < 2", {}, False),
        ("1/0 != 1", {}, False),
        ("omega = 3", {"omega": 3}, True),
        ("median(y) < mean(y)", {"y": [1, 2, 6]}, True),
    ],
)
def test_a_relation_holds_or_not(relation, values, truth):
    assert holds(relation, values) is truth
