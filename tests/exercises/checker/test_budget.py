import cProfile
import pstats

import pytest

from exercises.checker import Spec, budget, check
from exercises.checker.compare.numbers import _value_and_effort
from exercises.checker.read import _read
from exercises.kinds import reading_of
from exercises.questions.marking import mark
from tests.exercises.checker.costly import FORMULAS

MOST_CALLS = 1_600_000  # of Python's functions, which is a count that owes nothing to the checker's own
SYMBOLS = {"h": "real", "y": "data"}
MISTAKES = [{"id": f"m{number}", "answer": f"h + {number}", "feedback": "Named."} for number in range(1, 9)]
PARTS = [
    {"id": "first", "kind": "expression", "symbols": SYMBOLS, "key": "2h", "mistakes": MISTAKES},
    {
        "id": "second",
        "kind": "expression",
        "symbols": SYMBOLS,
        "key": "4h",
        "mistakes": MISTAKES,
        "follows": [{"answer": "2<first>"}, {"answer": "<first> + <first at h=1>"}],
    },
]


@pytest.mark.parametrize("shape", [*FORMULAS][:4])
def test_an_answer_has_one_limit_however_many_mistakes_and_rules_it_meets(shape, caplog):
    with cProfile.Profile() as profile:
        markings = mark(PARTS, {"first": FORMULAS[shape], "second": FORMULAS[shape]})
    assert pstats.Stats(profile).total_calls < len(PARTS) * MOST_CALLS
    assert {marking.verdict for marking in markings.values()} <= {"incorrect", "invalid"}
    assert not caplog.records


def test_a_verdict_stands_when_the_work_runs_out_after_it():
    (marking,) = mark(PARTS[:1], {"first": FORMULAS["a long sum that is refuted late"]}).values()
    assert marking.verdict == "incorrect"


def test_an_equation_with_logarithms_has_room_for_its_search():
    symbols = {"h": "positive", "lambda": "positive", "y": "positive-data"}
    spec = Spec.of({"kind": "equation", "symbols": symbols, "key": "2/(n h) sum((1 + lambda) ln(h) - ln(y_i)) = 0"})
    assert check(spec, "n (1 + lambda) ln(h) = sum(ln(y_i))").verdict == "correct"


def test_the_entries_of_a_list_share_the_limit_in_a_preview_too():
    part, entry = {"kind": "list", "length": [1, 30]}, "ln(2^1e-999)/ln(2)-1e-999"
    assert reading_of(part, f"1; {entry}").message.startswith("In number 2 ")
    assert reading_of(part, "; ".join([entry] * 30)).message == str(budget.Undecided())


def test_the_work_that_is_counted_does_not_depend_on_what_is_cached():
    def work_left():
        with budget.one_answer():
            assert check(Spec.of({"kind": "number", "key": "sqrt(8)"}), "2 sqrt(2) + ln(1)").verdict == "correct"
            return budget._allowance.get().left

    _read.cache_clear()
    _value_and_effort.cache_clear()
    assert work_left() == work_left() < budget.MOST_FOR_AN_ANSWER


@pytest.mark.parametrize("share", ["2 sigmoid(h)", "1/(1/2 + e^h)", "1/(1 + h)", "(1 + e^h)^2/4", "(-1)^(1 + h^0) h"])
def test_what_only_looks_like_one_less_a_sigmoid_keeps_its_kink(share):
    spec = Spec.of({"kind": "expression", "symbols": SYMBOLS, "key": f"|1 - {share}|"})
    assert {check(spec, text).verdict for text in (f"1 - {share}", f"{share} - 1")} == {"incorrect"}
