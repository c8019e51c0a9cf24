"""The four derivations: their worked solutions, their level of own working, and how far `custom-derive` varies."""

import pytest

from exercises.families import catalogue
from exercises.kinds.working import Working
from exercises.questions.marking import mark
from exercises.questions.selftest import faults, faults_in_part
from tests.exercises.families.test_every_family import confirm

CUSTOM = catalogue()["custom-derive"]


@pytest.mark.parametrize("family", ["derive-mean", "custom-derive", "one-parameter-model", "normal-equations"])
def test_a_worked_solution_is_a_working_that_the_checker_passes(family, monkeypatch):
    shown, worked = [], Working.worked
    monkeypatch.setattr(Working, "worked", lambda kind: shown.append(kind.part) or worked(kind))
    for level in 1, 2, 3:
        shown.clear()
        assert catalogue()[family].generate(level, level)["solution"].count("*(the chain rule)*")
        assert not [fault for part in shown for fault in faults_in_part({**part, "mistakes": []}, [])]


def test_few_students_share_a_loss_or_its_answer():
    questions = [CUSTOM.generate(seed, 1 + seed % 3) for seed in range(180)]
    assert len({each["text"].split("$$")[1] for each in questions}) > 130
    assert len({each["parts"][2]["key"] for each in questions}) > 120


@pytest.mark.parametrize("scale", CUSTOM.options["scale"].values)
def test_the_few_losses_of_old_items_are_still_sound(scale):
    question = CUSTOM.generate(0, 3, {"scale": scale, "losses": "few"})
    assert not faults(question)
    confirm(question)


@pytest.mark.parametrize(
    ("lines", "value", "verdict"),
    [
        (["h^2 = 2 sum(y_i^2)/n", "h = sqrt(2 sum(y_i^2)/n)"], "sqrt(2 * {squares}/4)", "correct"),
        (["h^2 = sum(y_i^2)", "h = sqrt(sum(y_i^2))"], "sqrt({squares})", "correct"),
        (["h^2 = sum(y_i^2)", "h = sqrt(sum(y_i^2))"], "sqrt({squares}) + 1", "incorrect"),
        (["h^2 = sum(y_i^2)", "h = 7 + 0 ybar"], "7", "incorrect"),
        (["h = 7"], "7", "incorrect"),
        (["h = n + 3"], "7", "incorrect"),
    ],
)
def test_a_value_follows_from_a_working_with_one_slip_but_not_from_a_made_up_end(lines, value, verdict):
    versions = (CUSTOM.generate(seed, 4, {"scale": "squares", "losses": "few"}) for seed in range(9))
    question = next(each for each in versions if not each["given"])
    squares = sum(int(y) ** 2 for y in question["data"]["y"])
    marked = mark(question["parts"], {"working": "\n".join(lines), "value": value.format(squares=squares)})
    assert (marked["working"].verdict, marked["value"].verdict) == ("incorrect", verdict)
