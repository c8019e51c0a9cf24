"""The self-test must notice what it is there to notice."""

import pytest

from exercises.families import catalogue
from exercises.families.shared.options import choice
from exercises.families.shared.parts import expression
from exercises.questions.marking import mark
from exercises.questions.notation import in_notation
from exercises.questions.selftest import faults


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"key": "1/0"}, "cannot be read"),
        ({"key": "2", "mistakes": [{"id": "close", "answer": "2.001", "feedback": ""}]}, "close"),
        ({"follows": [{"answer": "<sum-xx>/<sum-xy>"}]}, "does not lead"),
        ({"follows": [{"answer": "<risk>"}]}, "does not come before"),
        ({"prompt": "$2 + -3$"}, "stands in"),
        ({"prompt": "$1w$"}, "stands in"),
        ({"prompt": "0.30000000000000004"}, "stands in"),
        ({"prompt": r"$\nonsense$"}, "does not render"),
    ],
)
def test_a_spoilt_part_is_found(change, cause):
    question = catalogue()["best-slope"].generate(1)
    question["parts"][2] |= change
    assert cause in " ".join(faults(question))


def test_a_notation_renames_letters_in_maths_and_formulas_but_not_in_words():
    part = {"kind": "expression", "label": r"R_\text{sq}(h)", "symbols": {"h": "real"}, "key": "ln(h)/n + <best-h>"}
    question = {"text": r"R and time (h): $\frac{1}{n}\ln h$", "parts": [part]}
    assert in_notation(question, "J, m, c") == {
        "text": r"R and time (h): $\frac{1}{m}\ln c$",
        "parts": [{**part, "label": r"J_\text{sq}(c)", "symbols": {"c": "real"}, "key": "ln(c)/m + <best-h>"}],
    }


@pytest.mark.parametrize(
    ("formula", "renamed"),
    [
        ("2nh + sinh(h)", "2mc + sinh(c)"),
        (r"\frac{1}{n}\sum_{i=1}^{n} \left(y_i - h\right)", r"\frac{1}{m}\sum_{i=1}^{m} \left(y_i - c\right)"),
        ("y_{n} - mean(y) ln(n)", "y_{m} - mean(y) ln(m)"),
        ("<h at h=<n> + h; n=3>/n", "<h at c=<n> + c; m=3>/m"),
    ],
)
def test_a_notation_renames_just_what_the_checker_reads_as_a_letter(formula, renamed):
    part = expression("risk", "", "", "h", [], {"y": "data", "h": "real"}, follows=[formula])
    assert in_notation({"parts": [part]}, "J, m, c")["parts"][0]["follows"] == [{"answer": renamed}]


def test_a_notation_reaches_rules_between_options_and_the_checkers_own_feedback():
    slope = expression("slope", "", "", "sum(y_i - h)/n", [("known", "-2/n", "…")], {"y": "data", "h": "real"})
    sign = choice("sign", "", ["x", "y", "z"], "z", [], follows={"x": "<slope at n=3> < 0"})
    parts = in_notation({"parts": [slope, sign]}, "J, m, c")["parts"]
    assert parts[1]["key"] == "c"
    assert mark(parts, {"slope": "-2/m", "sign": "a"})["sign"].verdict == "correct"
    assert "`m`" in mark(parts, {"slope": "sum(y_i - c)"})["slope"].message
