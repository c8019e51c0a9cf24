"""Rules that the self-test passes over, because they suit forms of an earlier answer that its key does not have."""

import pytest

from exercises.families import catalogue
from exercises.questions.marking import mark


@pytest.mark.parametrize(
    "equation", ["sum(ln(h) - 3 ln(y_i)) = 0", r"\frac{2}{n h}\sum_{i=1}^n (\ln h - 3\ln y_i) = 0"]
)
def test_a_wrong_equation_is_solved_with_or_without_its_chain_factor(equation):
    parts = catalogue()["custom-derive"].generate(1, options={"scale": "logarithms"})["parts"]
    for formula, verdict in ("exp(3 mean(ln(y_i)))", "correct"), ("exp(2 mean(ln(y_i)))", "incorrect"):
        marked = mark(parts, {"equation": equation, "formula": formula})
        assert (marked["equation"].verdict, marked["formula"].verdict) == ("incorrect", verdict)
