import pytest

from exercises.families.shared.options import choice
from exercises.families.shared.parts import equation, expression, number, numbers, solution_of
from exercises.questions.marking import mark

PARTS = [
    number("top", "", "", 42, []),
    number("bottom", "", "", 30, []),
    number("slope", "", "", 7 / 5, [("known", 2, "…")], follows=["<top>/<bottom>"]),
    number("scaled", "", "", 140, [], follows=["100 <slope>"]),
    expression("formula", "", "", "w^2 + 1", [], {"w": "real"}),
    number("value", "", "", 2.96, [], follows=["<formula at w=<slope>>"]),
    expression("general", "", "", "k mean(y)", [], {"y": "data", "k": "real"}),
    number("on-data", "", "", 6, [], follows=["<general at y=[1, 2, 6]; k=[2]>"]),
    equation("level", "", "2w = k", [], {"w": "real", "k": "real"}),
    number("solved", "", "", 3, [], follows=[solution_of("level", "w", "k=6")]),
    numbers("outputs", "", "", [1, 2], []),
    number("total", "", "", 3, [], follows=["<outputs[1]> + <outputs[2]>"]),
    choice(
        "larger", "", ["top", "bottom"], "top", [], follows={"top": "<top> > <bottom>", "bottom": "<top> < <bottom>"}
    ),
]
CASES = [
    ({"top": "40", "bottom": "x = 5 * 5", "slope": "1.6"}, "correct"),
    ({"top": "48", "bottom": "24", "slope": "2"}, "correct"),
    ({"top": "200", "bottom": "100", "slope": "2"}, "known"),
    ({"top": "45", "bottom": "9", "slope": "5"}, "incorrect"),
    ({"top": "420", "slope": "14", "scaled": "1400"}, "correct"),
    ({"top": "420", "slope": "15", "scaled": "1500"}, "correct"),
    ({"top": "210", "slope": "7", "scaled": "700"}, "incorrect"),
    ({"slope": "2", "scaled": "200"}, "correct"),
    ({"top": "50", "slope": "2"}, "known"),
    ({"top": "50", "slope": "1.4"}, "correct"),
    ({"top": "1", "bottom": "0", "slope": "5"}, "incorrect"),
    ({"top": "1", "bottom": "1", "slope": "1"}, "incorrect"),
    ({"top": "0", "bottom": "1", "slope": "0.0"}, "incorrect"),
    ({"top": "40" + "/1" * 900, "slope": "4/3"}, "correct"),
    ({"top": "9^9^9", "slope": "5"}, "incorrect"),
    ({"slope": "1,404", "scaled": "140.4"}, "incorrect"),
    ({"slope": "1.404", "scaled": "140.4"}, "correct"),
    ({"formula": "R(w) = exp(0 w) - w^2", "slope": "-1.4", "value": "-0.96"}, "correct"),
    ({"formula": "7", "slope": "3", "value": "7"}, "incorrect"),
    ({"general": "k sqrt(mean(y_i^2))", "on-data": "7.39"}, "correct"),
    ({"general": "k^2 + y_1", "on-data": "5"}, "incorrect"),
    ({"general": "1/(n - 3)", "on-data": "1"}, "incorrect"),
    ({"level": "4w - 2 = k", "solved": "2"}, "correct"),
    ({"level": "w = 5", "solved": "5"}, "incorrect"),
    ({"outputs": "1; -2,0", "total": "-1"}, "correct"),
    ({"top": "24", "larger": "b"}, "correct"),
    ({"top": "1", "larger": "b"}, "incorrect"),
    ({"top": "50", "larger": "b"}, "incorrect"),
]


@pytest.mark.parametrize(("answers", "outcome"), CASES)
def test_the_last_answer_is_right_if_it_follows_from_the_students_own_work(answers, outcome):
    marking = mark(PARTS, answers)[list(answers)[-1]]
    assert (marking.mistake or marking.verdict) == outcome


def test_a_student_is_told_which_answer_was_too_far_off_to_follow():
    marking = mark(PARTS, {"top": "45", "bottom": "9", "slope": "5"})["slope"]
    assert marking.message == "This follows from your work in (b), which is too far off to carry credit."
