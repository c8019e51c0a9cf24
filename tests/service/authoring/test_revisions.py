from decimal import Decimal

import pytest

from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.corrections import regrading
from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.authoring.models import SelfTest, SelfTestJob
from lossquiz.authoring.tasks import run_self_tests
from lossquiz.courses.services import create_course
from lossquiz.rosters.new_term import copy_course
from tests.service.authoring.conftest import Editor, work


@pytest.fixture
def issued(editor, teacher, course, student):
    """The student's copy of a question whose key is wrong."""
    editor.publish(parts__0__key="(y + h)^2")
    problem_set = create_problem_set(
        teacher.user, course.pk, [ItemSpec(editor.question.family, Decimal(4))], title="Own"
    )
    publish(teacher.user, problem_set.pk)
    return issue(problem_set, student.user.pk, "graded").get()


def squared_miss(question):
    return str((int(question.given["y"]) - int(question.given["h"])) ** 2)


def test_a_mended_key_leaves_issued_questions_alone_until_the_offered_regrade(editor, issued, teacher, student, person):
    assert student.answer(issued, loss=squared_miss(issued))["parts"]["loss"]["verdict"] == "incorrect"
    offer = f"/problem-sets/{issued.item.problem_set_id}/regrade/?item={issued.item_id}"
    assert offer not in editor.publish(text="Take {{y}}, predicted as {{h}}.")
    assert offer in editor.publish(parts__0__key="(y - h)^2")
    assert offer in editor.publish(title="Renamed")
    assert teacher.get(offer).status_code == 200
    assert student.api(f"/questions/{issued.pk}").json()["text"].startswith("A model predicts")
    assert student.points(issued) == 0

    latecomer = person("late", issued.item.problem_set.course)
    fresh = issue(issued.item.problem_set, latecomer.user.pk, "graded").get()
    assert fresh.text.startswith("Take")
    assert latecomer.answer(fresh, loss=squared_miss(fresh))["parts"]["loss"]["verdict"] == "correct"

    for asks_the_same, points, stale in (False, 0, 1), (True, 4, 0):
        place = issued.item.problem_set_id, "The key was wrong.", issued.item_id
        regrade = regrading.preview(teacher.user, *place, asks_the_same=asks_the_same)
        work()
        regrading.apply(teacher.user, regrade.pk, may_lower=True)
        work()
        assert (student.points(issued), regrading.report(teacher.user, regrade.pk).stale_keys) == (points, stale)
    assert offer not in teacher.get(f"/own-questions/{editor.question.pk}/").content.decode()


def test_a_prompt_revised_with_its_key_leaves_right_answers_to_the_old_prompt_right(editor, issued, teacher, student):
    old_key = issued.keys.latest().parts["loss"]["key"]
    student.answer(issued, loss=old_key)
    editor.publish(parts__0__prompt="Now double it.", parts__0__key="2(y - h)^2 + 1")
    for corrections, points in (None, 4), ({"loss": {"key": "-7777"}}, 0):
        regrade = regrading.preview(teacher.user, issued.item.problem_set_id, "Why", issued.item_id, None, corrections)
        work()
        regrading.apply(teacher.user, regrade.pk, may_lower=True)
        work()
        assert student.points(issued) == points


def test_new_wording_reaches_those_who_have_not_opened_the_set(editor, issued, student, person):
    problem_set = issued.item.problem_set
    path, unopened = f"/problem-sets/{problem_set.pk}/questions", person("bo", problem_set.course)
    issue(problem_set, unopened.user.pk, "graded")
    student.api(path)
    editor.publish(text="Take {{y}}, predicted as {{h}}.")
    texts = [each.api(path).json()["items"][0]["text"].split()[0] for each in (student, unopened)]
    assert texts == ["A", "Take"]


def test_a_draft_reaches_no_problem_set_and_an_old_revision_can_be_restored(editor, teacher, course):
    family = editor.question.family
    assert family not in library.families(course.pk)
    editor.publish(title="One")
    assert "Nothing has changed" in editor.press("publish").text
    editor.publish(title="Two")
    editor.type(title="Three")
    assert library.family(family).title == "Two"
    teacher.post(f"/own-questions/{editor.question.pk}/", {"action": "restore 1"})
    assert "Revision 3 is published" in Editor(teacher, editor.path).publish()
    assert library.families(course.pk)[family].title == "One"


def test_an_edit_made_during_the_self_test_stays_a_draft(editor, teacher):
    editor.press("publish")
    Editor(teacher, editor.path).type(title="Later")
    (job,) = SelfTestJob.objects.all()
    run_self_tests([job.pk, job.pk])
    work()
    editor.question.refresh_from_db()
    assert [revision.definition["title"] for revision in editor.question.revisions.all()] == ["One miss"]
    assert (editor.question.title, editor.question.is_edited) == ("Later", True)


def test_a_self_test_that_keeps_crashing_is_reported(editor, teacher):
    editor.press("publish")
    SelfTestJob.objects.update(tries=5)
    assert teacher.api(f"/self-tests/{SelfTest.objects.get().pk}").json()["state"] == "failed"


def test_finding_a_family_again_takes_one_query(editor, issued, django_assert_num_queries):
    with django_assert_num_queries(1):
        library.family(editor.question.family).generate(1)


def test_another_course_can_neither_see_nor_use_it(editor, issued, person):
    other = person("other", can_teach=True)
    theirs = create_course(other.user, "Theirs", "UTC")
    body = {"title": "Taken", "items": [{"family": editor.question.family}]}
    assert other.api(f"/courses/{theirs.pk}/problem-sets", body).status_code == 422
    empty = create_problem_set(other.user, theirs.pk, title="Empty")
    assert other.get(f"/problem-sets/{empty.pk}/add/", {"family": editor.question.family}).status_code == 404
    assert other.get("/catalogue/", {"family": editor.question.family}).status_code == 404


def test_a_copied_course_has_its_own_copy_which_outlives_the_first(editor, issued, teacher, course, person):
    create_problem_set(teacher.user, course.pk, [ItemSpec(editor.question.family)], title="Again")
    teacher.post(f"/courses/{course.pk}/own-questions/", {"example": "fourth-power"})
    copy = copy_course(teacher.user, course.pk, "Next term", 180)
    used, draft = copy.own_questions.all()
    assert {item.family for each in copy.problem_sets.all() for item in each.items.all()} == {used.family}
    assert (used.is_edited, draft.title, draft.revisions.count()) == (False, "Fourth-power loss", 0)

    editor.publish(text="Only last term: {{y}}")
    problem_set = copy.problem_sets.first()
    publish(teacher.user, problem_set.pk)
    assert issue(problem_set, person("new", copy).user.pk, "graded").get().text.startswith("A model predicts")


def test_only_an_unused_question_can_be_deleted(editor, issued, teacher, course):
    page = f"/own-questions/{editor.question.pk}/"
    assert "uses this question" in teacher.post(page, {"action": "delete"}, follow=True).content.decode()
    duplicate = teacher.post(page, {"action": "duplicate"}).url.removesuffix("edit/")
    assert [each.title for each in course.own_questions.all()] == ["One miss", "One miss (copy)"]
    teacher.post(duplicate, {"action": "delete"})
    assert list(course.own_questions.all()) == [editor.question]
