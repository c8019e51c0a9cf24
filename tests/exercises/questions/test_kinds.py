from fractions import Fraction

import pytest

from exercises.families.shared.options import choice, multi
from exercises.families.shared.parts import any_numbers, drag, numbers
from exercises.figures import dot_plot
from exercises.questions.marking import mark

OPTIONS = ["one", "two", "three", "four"]
CONDITIONS = [("mean", "mean(y) = 4", "…"), ("median", "median(y) < mean(y)", "…")]
CHOICE = choice("p", "", OPTIONS, "two", [("first", "one", "…")])
MULTI = multi("p", "", OPTIONS, ["one", "three"], [("two-ticked", "two", "…"), ("three-missed", "three", "…")])
ORDER = {**CHOICE, "kind": "order", "key": "b, a, d, c", "mistakes": []}
LIST = numbers("p", "", "", [1, Fraction(7, 3), -2], [("reversed", [-2, Fraction(7, 3), 1], "…")])
ANY = any_numbers("p", "", "", [1, 2, 9], CONDITIONS, (3, 4))
IMPOSSIBLE = any_numbers("p", "", "", None, [("spread", "var(y) < 0", "…")], (2, 3))
PAIRED = any_numbers("p", "", "", [1, 0, 1], [("r", "r = 0", "…")], (3, 3), {"x": [-1, 0, 1]})
DRAG = drag("p", "", "", 4, [("median", 2, "…")], dot_plot([1, 2, 9], "y"), (0, 10, Fraction(1, 4)))
CUT = drag("p", "", "", (2, 9), [], dot_plot([1, 2, 9], "y"), (0, 10, Fraction(1, 4)))


@pytest.mark.parametrize(
    ("part", "response", "outcome"),
    [
        (CHOICE, " (B) ", "correct"),
        (CHOICE, "a", "first"),
        (CHOICE, "c", "incorrect"),
        (CHOICE, "a, b", "invalid"),
        (CHOICE, "z", "invalid"),
        (CHOICE, "", "invalid"),
        (MULTI, "C and A", "correct"),
        (MULTI, "a", "three-missed"),
        (MULTI, "a, b, c, d", "two-ticked"),
        (MULTI, "a, c, d", "incorrect"),
        (MULTI, "a, a", "invalid"),
        (ORDER, "BADC", "correct"),
        (ORDER, "b -> a -> d -> c", "correct"),
        (ORDER, "a b d c", "incorrect"),
        (ORDER, "b, a, d", "invalid"),
        (ORDER, "b, a, d, d", "invalid"),
        (LIST, "1, 2.33, -2", "correct"),
        (LIST, "y = [1; 2,33; −2]", "correct"),
        (LIST, "(1 7/3 -2)", "correct"),
        (LIST, "1, 7/3 and -2.", "correct"),
        (LIST, "-2, 2.33, 1", "reversed"),
        (LIST, "1, 2.3, -2", "incorrect"),
        (LIST, "1, 7/3", "invalid"),
        (LIST, "1, x, 2", "invalid"),
        (LIST, "1, 1/0, 2", "invalid"),
        (LIST, "1, " * 1000, "invalid"),
        (ANY, "{0, 0, 12}", "correct"),
        (ANY, "3.9, 3.9, 3.9, 4.3", "correct"),
        (ANY, "1, 2, 9.001", "mean"),
        (ANY, "4, 4, 4", "median"),
        (ANY, "none", "incorrect"),
        (ANY, "1, 2, 9^9^9", "invalid"),
        (ANY, "1, sqrt(2), 11 - sqrt(2)", "invalid"),
        (IMPOSSIBLE, "Impossible", "correct"),
        (IMPOSSIBLE, "1, 2", "spread"),
        (PAIRED, "5, 2, 5", "correct"),
        (PAIRED, "5, 5, 5", "r"),
        (DRAG, "4.25", "correct"),
        (DRAG, "3,8", "correct"),
        (DRAG, "4.26", "incorrect"),
        (DRAG, "2.1", "median"),
        (DRAG, "[3.75, 4.25]", "invalid"),
        (DRAG, "1/0", "invalid"),
        (CUT, "2.001", "correct"),
        (CUT, "2", "incorrect"),
    ],
    ids=lambda value: value["kind"] if isinstance(value, dict) else value[:20],
)
def test_each_kind_is_marked_as_a_student_would_expect(part, response, outcome):
    marking = mark([part], {"p": response})["p"]
    assert (marking.mistake or marking.verdict) == outcome
    assert marking.message or outcome != "invalid"
