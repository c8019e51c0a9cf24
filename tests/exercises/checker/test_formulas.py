import pytest
import sympy

from exercises.checker import read_expression

SYMBOLS = {"h": "real", "y": "positive"}
h, y = sympy.Symbol("h", real=True), sympy.Symbol("y", positive=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(y - h)^2 / y", (y - h) ** 2 / y),
        ("0.1 sqrt(y^2)", y / 10),
        ("min(|y - h|, 4)", sympy.Min(abs(y - h), 4)),
        ("1 - e^(-(y - h)^2/200)", 1 - sympy.exp(-((y - h) ** 2) / 200)),
        ("ln(cosh(y - h))", sympy.log(sympy.cosh(y - h))),
        ("[y != h]", sympy.Piecewise((1, sympy.Ne(y, h)), (0, True))),
    ],
)
def test_a_formula_becomes_a_sympy_expression(text, expected):
    assert read_expression(text, SYMBOLS) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("y - q", "not a name"),
        ("9^9^9^9", "too large"),
        ("((y - h)^50)^50", "too large"),
        ("exp(h + 10^9 ln(2))", "too large"),
        ("y/0", "divides by zero"),
        ("max(h, sqrt(-1))", "no value"),
        ("sum(i h, i, 1, 3)", "sum sign"),
    ],
)
def test_a_formula_that_is_unsafe_to_evaluate_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_expression(text, SYMBOLS)
