"""A working in homework, in an exam and in practice."""

import json
from dataclasses import replace
from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps
from django.core.signing import Signer
from django.test import Client

from exercises.exports.formats import FORMATS
from exercises.exports.quiz import Entry, Quiz
from exercises.families import catalogue
from exercises.families.shared.proofs import working
from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import Question
from lossquiz.study.practice.tickets import Ticket
from tests.support.proofs import BY_CENTRING, BY_EXPANDING, GIVENS, LEAP, STOPPED_FALSE, WITH_A_SLIP

CENTRED, EXPANDED, SLIPPED, FALSE, LEAPT = map("\n".join, [BY_CENTRING, BY_EXPANDING, WITH_A_SLIP, STOPPED_FALSE, LEAP])
HALF = "\n".join(BY_CENTRING[:3])
HINT = "A hint for your next step"


@pytest.fixture
def setting(monkeypatch, teacher, course):
    family = catalogue()["best-slope"]
    content = json.dumps({**family.generate(1), "parts": [working("proof", "", "R(h)", BY_CENTRING, **GIVENS)]})
    monkeypatch.setitem(catalogue(), family.id, replace(family, make=lambda draw: json.loads(content)))

    def published(**policy):
        made = create_problem_set(teacher.user, course.pk, [ItemSpec(family.id, Decimal(100))], title="Set", **policy)
        publish(teacher.user, made.pk)
        made.refresh_from_db()
        return made

    return published


def in_the_gradebook(teacher, course):
    return [row["grades"][0]["points"] for row in teacher.api(f"/courses/{course.pk}/gradebook").json()["items"]]


def test_leaps_and_unfinished_work_are_free_and_a_slip_earns_part(setting, student, teacher, course):
    question = issue(setting(), student.user.pk, "graded").get()
    path = f"/questions/{question.pk}/"
    assert 'data-marks="&gt;"' in student.post(path, {"proof": LEAPT}).text
    page = student.post(path, {"proof": HALF.replace("\n", "\r\n")}).text
    assert 'data-marks="+++"' in page
    assert (page.count("<strong>Holds."), page.count("3 attempts left"), page.count(HINT)) == (3, 1, 1)
    assert student.points(question) == 0

    told = student.answer(question, proof=SLIPPED)["parts"]["proof"]
    assert (told["verdict"], told["counted"]) == ("incorrect", True)
    assert told["message"].startswith("Line 2: ")
    assert student.answer(question, proof="= 0")["parts"]["proof"]["percent"] is None
    assert 50 <= told["percent"] == student.points(question) == in_the_gradebook(teacher, course)[0]
    assert student.api(f"{path}score").json()["parts"]["proof"] == {"right": False, "attempts_left": 1}
    student.answer(question, proof=EXPANDED)
    assert in_the_gradebook(teacher, course) == [100]


def test_an_exam_tells_only_what_can_be_read_and_marks_the_last_text(setting, student, teacher, course):
    exam = setting(kind="exam", minutes=30, verdicts="after_close", solutions="after_close", hints="always")
    student.api(f"/problem-sets/{exam.pk}/start", {})
    question = issue(exam, student.user.pk, "graded").get()
    path = f"/questions/{question.pk}/"
    for text in CENTRED, FALSE, LEAPT, HALF:
        told = student.answer(question, proof=text)["parts"]["proof"]
        assert (told["verdict"], told["message"], told["percent"], told["reason"]) == ("withheld", "", None, "")
        for page in student.get(path).text, student.post(f"{path}preview/proof/", {"proof": text}).text:
            assert not [word for word in ("data-marks", "Holds", "not hold", "leap", HINT) if word in page]
    page = student.post(path, {"proof": f"{FALSE}\n= (("}).text
    assert 'data-verdict="invalid"' in page
    assert "data-marks" not in page
    assert student.get("/practice/working/").status_code == 403
    student.api(f"/problem-sets/{exam.pk}/hand-in", {})
    assert 0 < in_the_gradebook(teacher, course)[0] < 90


def test_breaking_a_line_makes_another_answer(setting, student):
    question = issue(setting(), student.user.pk, "graded").get()
    student.answer(question, proof="= h 2")
    assert student.answer(question, proof="= h\n2")["parts"]["proof"]["counted"]
    assert not student.answer(question, proof="=h \n\n2\n")["parts"]["proof"]["counted"]


def test_insight_groups_different_slips_by_their_step(setting, person, teacher, course):
    homework = setting()
    for name, line in ("bo", STOPPED_FALSE[1]), ("cy", "= 1/n sum(y_i^2) + 7"):
        student = person(name, course)
        student.answer(issue(homework, student.user.pk, "graded").get(), proof=f"{STOPPED_FALSE[0]}\n{line}")
    (pattern,) = teacher.api(f"/problem-sets/{homework.pk}/insight").json()["unexplained"]
    assert pattern["name"].startswith("went wrong in the step after $")
    assert pattern["students"] == 2


@pytest.mark.parametrize(
    ("typed", "status", "said"),
    [
        ({"working": EXPANDED}, 200, 'data-marks="+++++"'),
        ({"working": FALSE}, 200, 'data-marks="+x"'),
        ({"working": LEAPT, "goal": GIVENS["goal"]}, 200, 'data-marks="&gt;"'),
        ({"start": "2h < 6", "working": "h < 3", "solve_for": "h"}, 200, 'data-verdict="correct"'),
        ({"start": "h^2", "working": ">= 0", "goal": ">= 0"}, 200, "data-marks"),
        ({"start": "((", "working": "= <b>kept"}, 422, "= &lt;b&gt;kept</textarea>"),
        ({"symbols": "h y", "working": "= h"}, 422, "Put commas between letters."),
        ({"names": "R", "working": "= h"}, 422, "Give each name on a line"),
        ({"start": "h" * 501}, 422, "at most 500 characters"),
    ],
)
def test_a_visitor_checks_a_working_of_their_own(db, typed, status, said):
    sent = {"start": "1/n sum((y_i - h)^2)", "symbols": "h, y data"} | typed
    reply = Client().post("/practice/working/", sent)
    assert reply.status_code == status
    assert said in reply.text
    assert Client().post("/practice/working/preview/", sent).status_code == 200


def test_a_derivation_is_set_at_its_level_of_own_working_regraded_and_exported(student, teacher, course):
    def set_at_level_4(family):
        body = {"title": "T", "items": [{"family": family, "points": 10, "level": 4}]}
        return teacher.api(f"/courses/{course.pk}/problem-sets", body)

    assert set_at_level_4("best-slope").status_code == 422
    id = set_at_level_4("one-parameter-model").json()["id"]
    assert "Own working" in teacher.get("/catalogue/?family=one-parameter-model&level=4").text
    assert "Own working" not in teacher.get("/catalogue/?family=best-slope").text
    teacher.api(f"/problem-sets/{id}/publish", {})
    (asked,) = student.api(f"/problem-sets/{id}/questions").json()["items"]
    question = Question.objects.get(pk=asked["id"])
    lines = question.keys.latest().parts["working"]["key"].split("\n")
    student.answer(question, working="\n".join([*lines[:-1], lines[-1].replace(")/sum", ") * sum")]))
    assert in_the_gradebook(teacher, course) == [8]

    regrade = teacher.api(f"/problem-sets/{id}/regrades", {"reason": "Again"}).json()
    assert teacher.api(f"/regrades/{regrade['id']}/apply", {}).status_code == 200
    assert in_the_gradebook(teacher, course) == [8]
    quiz = Quiz("T", [Entry(1, "T", Decimal(10), [catalogue()["one-parameter-model"].generate(1, 4)])])
    assert all("cannot check a working" in str(each.notes(quiz)) for each in FORMATS.values())


def test_items_and_practice_from_before_custom_derive_varied_keep_their_question(teacher, course):
    made = create_problem_set(
        teacher.user, course.pk, [ItemSpec("custom-derive", options={"scale": "squares"})], title="S"
    )
    import_module("lossquiz.assessment.problemsets.migrations.0007_few_losses").keep_the_few_losses(apps, None)
    assert made.items.get().options == {"scale": "squares", "losses": "few"}
    signer = Signer(salt="practice ticket", sep=".")
    for nonce in "abc":
        old = Ticket.read(signer.sign_object(["custom-derive", 1, "R, n, h", "", False, nonce]))
        assert r"\left(y - h\right)^2" in Ticket.read(old.signed).question["text"]
    assert Ticket.read(Ticket("custom-derive", 1, "R, n, h", "").signed).has_many_losses
