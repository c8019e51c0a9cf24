"""Leaving spent submissions out must never show in a score."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.utils.html import strip_tags

from exercises.questions.marking import Marking
from lossquiz.assessment.grading import abridging, records
from lossquiz.assessment.grading.attempts import Answer
from lossquiz.assessment.grading.models import Submission
from lossquiz.assessment.grading.replay import replay
from lossquiz.assessment.grading.scoring import Work, score
from lossquiz.assessment.problemsets.terms import Terms

START = datetime(2027, 1, 1, tzinfo=UTC)


def graded(answers, terms):
    """`r` is right, `x` unreadable, and in part b, `f` and then the text in part a follows from it."""
    found = {(each.submission_id, each.part): each for each in answers}

    def mark(answer, own):
        basis = (("a", own("a")),) if answer.part == "b" and answer.text not in "rx" else ()
        is_right = answer.text == "r" or (basis and answer.text == f"f{own('a')}")
        verdict = "invalid" if answer.text == "x" else "correct" if is_right else "incorrect"
        found[answer.submission_id, answer.part] = marked = replace(answer, marking=Marking(verdict), basis=basis)
        return marked

    for _ in range(2):
        replay("ab", (), list(found.values()), terms, mark)
    return Work("ab", list(found.values()), terms)


def shown(work):
    scored = score(work)
    return scored.credit, scored.missed, [(p.right, p.attempts_left, p.is_answered) for p in scored.parts.values()]


def test_an_abridged_history_scores_as_the_whole_one_at_every_step(monkeypatch):
    monkeypatch.setattr(abridging, "LONG", 6)
    chance, left_out = random.Random(3), 0
    for _ in range(50):
        is_blind, due = chance.random() < 0.3, START + timedelta(minutes=chance.randint(10, 60))
        limits = {"attempts": chance.choice([None, None, 3]), "penalty": chance.choice([0, 0, 10])}
        terms = Terms(last_counts=is_blind or chance.random() < 0.3, due_at=due, late_credit=50, **limits)
        terms = replace(terms, closes_at=due + timedelta(minutes=10))
        whole = short = Work("ab", [], terms)
        for id in range(1, 40):
            at, wrong = START + timedelta(minutes=id), str(chance.randint(1, 9))
            texts = {"a": [wrong] * 30 + ["x"] * 5 + ["r"], "b": [wrong] * 20 + [f"f{wrong}", "x", "x", "r"]}
            new = [
                Answer(id, part, chance.choice(texts[part]), at, None, terms.timing(2, at), is_blind)
                for part in chance.choice(["a", "b", "ab"])
            ]
            whole, short = (graded([*work.answers, *new], terms) for work in (whole, short))
            spent = abridging.spent(short)
            short = replace(short, answers=[each for each in short.answers if each.submission_id not in spent])
            left_out += len(spent)
            assert shown(short) == shown(whole)
    assert left_out > 400


def test_answering_reads_few_submissions_and_new_terms_read_them_all(sheet, student):
    homework = sheet(attempts=None)
    (asked,) = homework.questions(student)
    first = asked.answer({"sum-xy": "-0.5"})
    for number in range(1, 60):
        asked.answer({"sum-xy": f"-{number}.5"})
    asked.answer(asked.some(1))
    question = records.for_scoring(student.user.questions).get()
    assert len(records.work_on([question], abridged=True)[0].answers) <= abridging.LONG
    assert student.api(f"/submissions/{first['id']}").json() == first
    homework.change(penalty=1)
    assert (asked.score["points"], Submission.objects.filter(is_spent=True).count()) == (0.8, 0)


def test_answering_new_numbers_reads_no_earlier_version(sheet, student, monkeypatch):
    homework = sheet()
    (asked,) = homework.questions(student)
    asked.answer(asked.some(1) | {"sum-xx": "-1"})
    asked.call("retry")
    (asked,) = homework.questions(student)
    with monkeypatch.context() as patched:
        patched.delattr(records, "versions_of")
        asked.answer(asked.some(3))
        assert asked.score["points"] == 4
    assert homework.work(student)["questions"][0]["points"] == 4


@pytest.mark.parametrize("is_right", [True, False])
def test_what_is_left_out_tells_no_withheld_verdict(sheet, student, clock, monkeypatch, is_right):
    monkeypatch.setattr("lossquiz.assessment.grading.abridging.LONG", 4)
    (asked,) = sheet(due_at="2027-03-02T12:00Z", late_window=3, verdicts="after_close").questions(student)
    asked.answer({"slope": asked.right["slope"] if is_right else "1001"})
    clock.at("2027-03-03T12:00Z")
    for text in "1002", "(", "((", "(((":
        asked.answer({"slope": text})
    assert "Your earlier answer stands: 1002" in strip_tags(student.get(asked.page).text)
