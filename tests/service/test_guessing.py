"""Marks come from the data: what scripts earn that never read a question.

CI simulates a guesser on every set, and sends one through the service on the first. `GUESSERS=5 VERSIONS=100 pytest -s`
takes all that the policy allows, sends both scripts through every set, searches further for a fixed sheet, and prints
what was earned. That takes hours: `python -m benchmarks.guessing` gives the averages without the service.
"""

import os
from hashlib import sha256
from itertools import product
from statistics import fmean

import pytest

from exercises.ready_sets import ready_sets
from lossquiz.assessment.problemsets.models import Question
from tests.support.guessing import best_sheet, credit, in_turn, keys_of, likeliest
from tests.support.versions import versions

GUESSERS, VERSIONS = int(os.environ.get("GUESSERS", 1)), int(os.environ.get("VERSIONS", 2))
HOMEWORK = [id for id, ready in ready_sets().items() if not ready.policy]
EXAMS = [id for id, ready in ready_sets().items() if ready.policy.get("kind") == "exam"]


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    """A seed comes from row ids, which depend on the tests that ran before."""
    turns = {}

    def seed_for(item, assignment, *place):
        turn = turns.setdefault(assignment, len(turns))
        return int.from_bytes(sha256("/".join(map(str, (item.family, turn, *place))).encode()).digest())

    monkeypatch.setattr("lossquiz.assessment.problemsets.sampling.seed_for", seed_for)


def guess(student, question, script, level, count):
    """Uses every attempt, and then takes new numbers."""
    guesses = {}
    for version in range(count):
        path = f"/questions/{question['id']}"
        for part in question["parts"]:
            guesses.setdefault((part["id"], part["kind"]), script(part, question["family"], level))
        score, kinds = student.api(f"{path}/score").json(), {part["id"]: part["kind"] for part in question["parts"]}
        left = {id: part["attempts_left"] for id, part in score["parts"].items()}
        while left:
            answers = {id: next(guesses[id, kinds[id]]) for id in left}
            told = student.api(f"{path}/submissions", {"answers": answers}).json()["parts"]
            left = {id: each - 1 for id, each in left.items() if each > 1 and told[id]["verdict"] == "incorrect"}
        reply = student.api(f"{path}/retry", {}) if version < count - 1 else None
        if reply is None or reply.status_code == 409:
            break
        question = reply.json()
    return student.api(f"{path}/score").json()["points"]


def published(teacher, course, ready):
    path = f"/problem-sets/{teacher.api(f'/courses/{course.pk}/ready-sets/{ready}', {}).json()['id']}"
    teacher.api(f"{path}/publish", {})
    return path, sum(item["points"] for item in teacher.api(f"{path}/items").json()["items"])


@pytest.mark.parametrize("ready", HOMEWORK)
def test_guessing_earns_a_quarter_of_a_ready_set_at_most(ready):
    questions = ready_sets()[ready].questions
    assert fmean(credit(versions(*each, VERSIONS), in_turn, *each) for each in questions) <= 0.25


@pytest.mark.parametrize(("script", "ready"), [*product([in_turn, likeliest], HOMEWORK[: None if GUESSERS > 1 else 1])])
def test_it_earns_no_more_through_the_service(person, teacher, course, ready, script):
    path, worth = published(teacher, course, ready)
    levels, shares = dict(ready_sets()[ready].questions), []
    for student in (person(f"guesser-{number}", course) for number in range(GUESSERS)):
        questions = student.api(f"{path}/questions").json()["items"]
        shares.append(sum(guess(student, each, script, levels[each["family"]], VERSIONS) for each in questions) / worth)
    print(ready, script.__name__, f"{fmean(shares):.0%}", [f"{share:.0%}" for share in shares])
    assert fmean(shares) <= 0.25


def test_going_on_with_one_answer_until_new_numbers_make_it_right_earns_nothing(teacher, course, student):
    body = {"title": "T", "items": [{"family": "best-constant", "points": 6, "options": {"loss": "absolute"}}]}
    path = f"/problem-sets/{teacher.api(f'/courses/{course.pk}/problem-sets', body).json()['id']}"
    teacher.api(f"{path}/publish", {})
    (asked,) = student.api(f"{path}/questions").json()["items"]
    question, verdicts = Question.objects.get(pk=asked["id"]), []
    while "correct" not in verdicts:
        if verdicts:
            question = Question.objects.get(pk=student.api(f"/questions/{question.pk}/retry", {}).json()["id"])
        verdicts.append(student.answer(question, constant="12")["parts"]["constant"]["verdict"])
    assert (verdicts[0], student.points(question)) == ("incorrect", 0)


def test_whoever_does_the_work_can_still_earn_everything_after_guessing(teacher, course, student):
    path, _ = published(teacher, course, "models-and-loss")
    asked = student.api(f"{path}/questions").json()["items"][0]
    assert guess(student, asked, in_turn, 3, count=5) < 10
    last = student.api(f"{path}/questions").json()["items"][0]["id"]
    question = Question.objects.get(pk=student.api(f"/questions/{last}/retry", {}).json()["id"])
    keys = question.keys.latest().parts
    student.answer(question, **keys_of({"parts": [part | keys[part["id"]] for part in question.parts]}))
    assert student.points(question) == 10


@pytest.mark.parametrize("ready", EXAMS)
def test_a_fixed_sheet_earns_a_tenth_of_an_exam_at_most(person, teacher, course, ready):
    found = {
        family: best_sheet(family, level, tries=2 * GUESSERS, seeds=12 * GUESSERS)
        for family, level in ready_sets()[ready].questions
    }
    (path, worth), shares = published(teacher, course, ready), []
    for student in (person(f"guesser-{number}", course) for number in range(3 * GUESSERS)):
        student.api(f"{path}/start", {})
        for question in student.api(f"{path}/questions").json()["items"]:
            _, sheet = found[question["family"]]
            answers = {part["id"]: sheet[part["id"]] for part in question["parts"] if part["id"] in sheet}
            assert student.api(f"/questions/{question['id']}/submissions", {"answers": answers}).status_code == 200
        student.api(f"{path}/hand-in", {})
        shares.append(teacher.api(f"{path}/students/{student.user.username}").json()["points"] / worth)
    searched = fmean(share for share, _ in found.values())
    print(ready, f"{searched:.1%} in the search, and {fmean(shares):.1%} in the exam")
    assert max(searched, fmean(shares)) <= 0.1
