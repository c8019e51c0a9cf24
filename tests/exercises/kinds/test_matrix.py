"""Written-out vectors and matrices as parts of a question. NumPy works out the answers."""

from fractions import Fraction

import numpy as np
import pytest

from exercises.families.shared.draw import Redraw
from exercises.families.shared.matrices import matrix
from exercises.families.shared.parts import number
from exercises.families.shared.writing import root
from exercises.kinds import kind_of
from exercises.kinds.tasks import Options
from exercises.questions.marking import mark
from exercises.questions.model import without_key
from exercises.questions.notation import in_notation
from exercises.questions.selftest import faults_in_part

X, Y = np.array([[1, 1], [1, 2], [1, 4]]), np.array([2, 3, 9])
GRAM, MOMENT = X.T @ X, X.T @ Y
PARTS = [
    matrix("design", "X?", "X", X.tolist(), [("ones-lost", [1, 2, 4], "Add the ones.")], hide_size=True),
    matrix(
        "gram", "Gram?", "G", GRAM.tolist(), [("outer", (X @ X.T).tolist(), "No.")], follows=["<design>^T <design>"]
    ),
    matrix("moment", "Moment?", "m", MOMENT.tolist(), []),
    matrix("w", "w?", "w", [-1, Fraction(17, 7)], [], follows=["inv(<gram>) <moment>"]),
    number("at", "At 7?", "p", 16, [], follows=["<w[1]> + 7 <w[2]>"]),
    number("total", "Total?", "t", 7, [], follows=["<gram[1, 2]>"]),
    matrix("pair", "Both?", "v", [16, 14], [], follows=["[<at>, 2*<total>]"]),
]


def marked(**answers):
    return mark(PARTS, {id: str(answer) for id, answer in answers.items()})


def said(**answers):
    return [each.mistake or each.verdict for each in marked(**answers).values()]


def test_the_parts_pass_the_self_test():
    assert [fault for place, part in enumerate(PARTS) for fault in faults_in_part(part, PARTS[:place])] == []


@pytest.mark.parametrize("written", [str, repr, lambda array: str(array.tolist()), lambda array: repr(array * 1.0)])
def test_what_numpy_prints_is_right(written):
    arrays = {"design": X, "gram": GRAM, "moment": MOMENT, "w": np.linalg.solve(GRAM, MOMENT)}
    assert said(**{id: written(array) for id, array in arrays.items()}) == ["correct"] * 4


def test_wrong_entries_are_pointed_out_and_right_ones_earn_more_than_a_guess():
    one = marked(gram="[3 7; 7 20]")["gram"]
    assert (one.marks, one.partial, one.reason) == ("+++x", 50, "3 of 4 entries are right.")
    assert "row 2, column 2" in one.message
    assert "21" not in one.message
    assert marked(gram="[7 7; 7 7]")["gram"].partial == marked(design="[1 1; 1 1; 1 1]")["design"].partial == 0
    assert kind_of(PARTS[1]).pattern("[3 7; 7 20]", "", 3) == "got entry (2, 2) wrong"


def test_mistakes_of_any_shape_are_named():
    assert said(design=X.T) + said(design="1 2 4") + said(gram=X @ X.T) == ["transposed", "ones-lost", "outer"]


def test_a_size_that_is_asked_for_is_not_given_away():
    assert without_key(PARTS[0]) == without_key(matrix("design", "X?", "X", [1, 2], [], hide_size=True))
    wrong = marked(design="[1 1 1 1; 1 1 1 1; 1 1 1 1; 1 1 1 1]")["design"]
    assert (wrong.verdict, wrong.marks, wrong.partial) == ("incorrect", "", 0)
    assert not {"2", "3"} & set(wrong.message + wrong.reason)
    assert isinstance(kind_of(PARTS[0]).lms_task(many_boxes=True), Options)


def test_a_slip_is_followed_from_matrix_to_matrix_to_number():
    design = np.array([[1, 1], [1, 2], [1, 5]])
    w = np.linalg.solve(gram := design.T @ design, MOMENT)
    at = round(w[0], 2) + 7 * round(w[1], 2)
    assert said(design=design, gram=gram, w=w.round(2), total=8) == ["incorrect", "correct", "correct", "correct"]
    assert said(design=design, gram=gram, w=w.round(2), at=f"{at:.2f}")[-1] == "correct"
    assert said(total=8, pair="[16, 16]") == ["incorrect", "correct"]
    assert said(total=8, pair="[16, 15]") == ["incorrect", "incorrect"]


@pytest.mark.parametrize("typed", ["[14, 45]", "[[14, 45]]", "14\t45", "[14, 45]^T", "1/2 [28, 90]"])
def test_a_vector_is_followed_however_it_was_typed(typed):
    assert said(moment=typed, w=np.linalg.solve(GRAM, [14, 45])) == ["incorrect", "correct"]


@pytest.mark.parametrize("gram", ["[1 0; 0 1]", "[3 7; 7 49/3]", "[3, 7]", "5", X @ X.T])
def test_nothing_follows_from_an_invented_or_unfit_matrix(gram):
    assert said(gram=gram, w=MOMENT)[-1] == "incorrect"


def test_entries_follow_the_rule_for_numbers():
    part = matrix("v", "?", "v", [root(2), Fraction(-1, 300)], [], places=3)
    texts = "[1.414, -0.0033]", "[sqrt(2), -1/300]", "[1.41, -0.0033]", "[1.414, 0]"
    assert [mark([part], {"v": text})["v"].marks for text in texts] == ["", "", "x+", "+x"]


def test_numbers_are_drawn_again_if_rounding_could_confuse_two_answers():
    with pytest.raises(Redraw):
        matrix("v", "?", "v", [1, 2], [("near", [[1, Fraction(401, 200)]], "No.")])


def test_formulas_take_the_courses_letters_and_are_followed():
    symbols = {"h": "real", "w": "real"}
    parts = [
        matrix(
            "slope",
            "?",
            r"\nabla R",
            ["2 h - w", "4 w - h"],
            [("sign", ["2 h + w", "4 w + h"], "No.")],
            symbols=symbols,
        ),
        matrix("there", "?", "g", [1, 3], [], follows=["<slope at h=1; w=1>"]),
    ]
    parts = in_notation({"parts": parts}, "J, m, c")["parts"]
    assert faults_in_part(parts[0], []) + faults_in_part(parts[1], parts[:1]) == []
    markings = mark(parts, {"slope": "[2c - w, 2w - c]", "there": "[1, 1]"})
    assert (markings["slope"].marks, markings["there"].verdict) == ("+x", "correct")


def test_an_lms_gets_a_box_for_each_entry_in_order():
    task = kind_of(matrix("m", "?", "m", [[1, 2], [Fraction(1, 3), 4]], [])).lms_task(many_boxes=True)
    assert [box.right[0].centre for box in task.boxes] == [1, 2, Fraction(1, 3), 4]
    assert "row by row" in task.instruction
