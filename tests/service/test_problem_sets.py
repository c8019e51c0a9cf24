import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from lossquiz.assessment.problemsets.models import Dataset, ProblemSet, Question
from lossquiz.core.work.sweeper import sweep


@pytest.fixture
def edit(teacher, homework):
    def posted(**fields):
        return teacher.post(f"/problem-sets/{homework.pk}/edit/", {"title": "Homework", **fields}, follow=True)

    return posted


def asked(student, problem_set):
    return student.api(f"/problem-sets/{problem_set.pk}/questions").json()["items"]


def test_publishing_generates_different_data_for_everyone(person, teacher, course, homework):
    for number in range(5):
        person(f"student{number}", course)
    assert teacher.api(f"/problem-sets/{homework.pk}/publish", {}).json() == {"students": 6, "ready": 0, "failed": 0}
    assert "0 of 6 ready" in teacher.get(f"/problem-sets/{homework.pk}/progress/").text
    sweep()
    assert teacher.api(f"/problem-sets/{homework.pk}/progress").json()["ready"] == 6
    assert len({str(dataset.series) for dataset in Dataset.objects.all()}) == Question.objects.count() == 12


def test_questions_made_on_the_spot_are_the_ones_that_stay(student, homework):
    first = asked(student, homework)
    sweep()
    assert asked(student, homework) == first
    assert Question.objects.count() == 2


def test_reordering_reweighting_and_adding_leave_issued_questions_alone(teacher, student, homework, edit):
    slope, constant = asked(student, homework)
    last = homework.items.last().pk
    edit(action=f"up {last}", **{f"item-{last}-points": "2.5"})
    teacher.post(f"/problem-sets/{homework.pk}/add/", {"family": "loss-at-w"})
    *kept, added = asked(student, homework)
    shares = dict.fromkeys(constant["part_points"], 2.5 / 6)
    assert kept == [{**constant, "points": 2.5, "part_points": pytest.approx(shares)}, slope]
    assert added["family"] == "loss-at-w"


def test_dates_are_in_the_courses_zone_and_the_due_minute_is_on_time(homework, edit):
    page = edit(opens_at="2027-01-10T09:00", due_at="2027-07-01T23:59")
    homework.refresh_from_db()
    assert homework.opens_at == datetime(2027, 1, 10, 8, tzinfo=UTC)
    assert homework.due_at == datetime(2027, 7, 1, 21, 59, 59, 999_999, tzinfo=UTC)
    assert 'value="2027-07-01T23:59"' in page.text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"opens_at": "2027-02-02T09:00", "due_at": "2027-02-01T09:00"}, "after the opening"),
        ({"due_at": "2027-03-28T02:30"}, "may not exist"),
        ({"due_at": "0027-02-01T09:00"}, "Check the year"),
        ({"attempts": "0"}, "greater than or equal to 1"),
    ],
)
def test_bad_settings_name_their_cause_and_change_nothing(homework, edit, fields, cause):
    assert cause in edit(title="Changed", **fields).text
    assert ProblemSet.objects.get().title == "Homework"


def test_an_older_tab_does_not_undo_a_change(teacher, homework, edit):
    def opened():
        page = teacher.get(f"/problem-sets/{homework.pk}/edit/").text
        return dict(re.findall(r'name="(revision|item-\d+-points)" value="(\w+)"', page))

    older = opened()
    edit(attempts=5, **opened())
    assert "changed in another tab" in edit(**older).text
    assert ProblemSet.objects.get().attempts == 5


def test_nothing_is_seen_before_the_opening_date(student, homework, question):
    opens_at = timezone.now() + timedelta(days=1)
    ProblemSet.objects.update(opens_at=opens_at)
    assert student.api(f"/problem-sets/{homework.pk}/questions").status_code == 403
    assert student.api(f"/questions/{question.pk}/submissions", {"answers": {"slope": "1"}}).status_code == 403
    assert student.get(f"/questions/{question.pk}/").status_code == 403
    assert "Opens" in student.get(f"/courses/{homework.course_id}/").text
    with time_machine.travel(opens_at):
        assert student.get(f"/questions/{question.pk}/").status_code == 200


def test_a_draft_does_not_exist_for_students(student, homework):
    ProblemSet.objects.update(published_at=None)
    assert student.api(f"/problem-sets/{homework.pk}/questions").status_code == 404
    assert "Homework" not in student.get("/").text + student.get(f"/courses/{homework.course_id}/").text


def test_what_a_student_has_answered_cannot_be_removed(teacher, student, homework, question, edit):
    student.answer(question, slope="1")
    assert "already answered" in edit(action=f"remove {question.item_id}").text
    assert "already answered" in teacher.post(f"/problem-sets/{homework.pk}/delete/", follow=True).text
    edit(action=f"remove {homework.items.last().pk}", confirmed="yes")
    assert [each["id"] for each in asked(student, homework)] == [question.pk]


def test_a_trial_ignores_dates_stays_out_of_the_gradebook_and_blocks_no_edit(teacher, homework):
    ProblemSet.objects.update(published_at=None, due_at=timezone.now() - timedelta(days=1))
    trial = Question.objects.get(pk=asked(teacher, homework)[0]["id"])
    teacher.answer(trial, slope=trial.keys.latest().parts["slope"]["key"])
    assert teacher.points(trial) == 2
    assert "teacher" not in teacher.api(f"/courses/{homework.course_id}/gradebook.csv").text
    teacher.post(f"/problem-sets/{homework.pk}/restart/")
    again = Question.objects.get(pk=asked(teacher, homework)[0]["id"])
    assert teacher.points(again) == 0
    teacher.answer(again, slope="1")
    teacher.answer(Question.objects.get(pk=teacher.api(f"/questions/{again.pk}/another", {}).json()["id"]), slope="1")
    teacher.post(f"/problem-sets/{homework.pk}/delete/")
    assert not ProblemSet.objects.exists()
    assert not Dataset.objects.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"title": " "}, "title"),
        ({"title": "a\0"}, "title"),
        ({"title": "x" * 201}, "title"),
        ({"items": [{"family": "best-slop", "points": 1}]}, "best-slop"),
        ({"items": [{"family": "best-slope", "points": -1}]}, "points"),
        ({"items": [{"family": "best-slope", "points": 1e30}]}, "points"),
        ({"items": [{"family": "best-slope", "points": "NaN"}]}, "points"),
        ({"items": [{"family": "best-slope"}] * 501}, "at most 500"),
        ({"items": [{"family": "best-slope", "level": 4}]}, "level"),
        ({"items": [{"family": "best-slope", "options": {"readings": "99"}}]}, "4, 5, 6"),
        ({"items": [{"family": "best-slope", "options": {"colour": "red"}}]}, "colour"),
        ({"attempts": 0}, "attempts"),
        ({"due_at": "2027-02-01T09:00"}, "timezone"),
        ({"due_at": "9999-12-31T23:59:00-12:00"}, "year"),
    ],
)
def test_the_api_names_what_is_wrong_and_stores_nothing(teacher, course, change, cause):
    reply = teacher.api(f"/courses/{course.pk}/problem-sets", {"title": "T", "items": [], **change})
    assert reply.status_code == 422
    assert cause in reply.text
    assert not ProblemSet.objects.exists()


def test_an_empty_set_cannot_be_published(teacher, course):
    id = teacher.api(f"/courses/{course.pk}/problem-sets", {"title": "T", "items": []}).json()["id"]
    assert "at least one" in teacher.api(f"/problem-sets/{id}/publish", {}).json()["detail"]


def test_a_level_and_options_shape_the_question_until_it_is_published(teacher, student, homework, edit):
    item = homework.items.first()
    chosen = {f"item-{item.pk}-{name}": value for name, value in [("points", 8), ("level", 3), ("option-readings", 4)]}
    edit(**chosen)
    assert len(asked(student, homework)[0]["data"]["x"]) == 5
    Dataset.objects.all().delete()
    ProblemSet.objects.update(published_at=None)
    assert len(asked(teacher, homework)[0]["parts"]) == 4
    edit(action="publish", **chosen)
    for person in teacher, student:
        question = asked(person, homework)[0]
        assert (len(question["data"]["x"]), len(question["parts"])) == (4, 2)


def test_the_catalogue_adds_a_question_as_it_is_shown(teacher, homework):
    teacher.post(f"/problem-sets/{homework.pk}/add/", {"family": "loss-at-w", "level": 1, "option-loss": "absolute"})
    assert homework.items.filter(family="loss-at-w", level=1, options={"loss": "absolute"}).exists()


def test_a_courses_notation_is_used_in_wording_and_feedback(student, course, homework):
    type(course).objects.update(notation="J, m, c")
    slope, constant = asked(student, homework)
    assert r"J(w) = \frac{1}{m}" in slope["text"]
    assert "one constant $c$" in constant["text"]
    question = Question.objects.get(pk=slope["id"])
    fewer = next(each for each in question.keys.latest().parts["risk"]["mistakes"] if each["id"] == "n-minus-one")
    assert "$m - 1$" in student.answer(question, risk=fewer["answer"])["parts"]["risk"]["message"]


def test_the_catalogue_draws_a_new_sample_each_time(teacher):
    samples = {teacher.get("/catalogue/?family=best-constant").text.split("<figure>")[1] for _ in range(3)}
    assert len(samples) == 3
