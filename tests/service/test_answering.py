import csv
import re
from datetime import timedelta
from html import escape

import pytest
import time_machine
from django.utils import timezone

from lossquiz.assessment.building.services import ItemSpec, add_item, update_problem_set
from lossquiz.assessment.grading import submitting
from lossquiz.assessment.grading.models import GradingJob, Submission
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import ProblemSet, Question
from tests.support.full_disk import refusing_rows_of

SOLUTION = "Work across each reading"


@pytest.fixture
def page(question):
    return f"/questions/{question.pk}/"


def verdicts(response):
    return re.findall(r'data-verdict="(\w+)"', response.text)


def in_gradebook(teacher, homework):
    (row,) = csv.DictReader(teacher.api(f"/courses/{homework.course_id}/gradebook.csv").text.splitlines())
    return row[homework.title]


def test_a_known_mistake_is_named_and_each_right_part_earns_its_share(student, question, keys):
    x, y = (sum(map(int, question.dataset.series[name])) for name in "xy")
    reply = student.answer(question, slope=f"{y}/{x}", **{"sum-xx": keys["sum-xx"]})
    assert reply["status"] == "graded"
    assert reply["parts"]["slope"]["mistake"] == "ratio-of-sums"
    assert student.api(f"/submissions/{reply['id']}").json() == reply
    assert student.points(question) == 2
    student.answer(question, slope=keys["slope"], **{"sum-xx": "0"})
    assert student.points(question) == 4


@pytest.mark.parametrize("text", ["(3 +", '"><script>alert(1)</script>', "`$\\href{x}{y}$`", "1\0", "🙂" * 2000])
def test_unreadable_text_is_kept_as_text_and_costs_no_attempt(student, page, question, keys, text):
    ProblemSet.objects.update(attempts=1)
    assert verdicts(student.post(page, {"slope": text})) == ["invalid"]
    shown = student.get(page).text
    assert f'value="{escape(text.replace(chr(0), chr(0xFFFD)))}"' in shown
    assert "<script>alert" not in shown
    assert 'href="x"' not in shown
    student.answer(question, slope=keys["slope"])
    assert student.points(question) == 2


def test_past_the_last_attempt_an_answer_is_stored_but_gets_no_verdict(student, page, question, keys):
    ProblemSet.objects.update(attempts=1)
    student.answer(question, slope="77")
    right, wrong = (student.answer(question, slope=text)["parts"]["slope"] for text in (keys["slope"], "78"))
    assert right == wrong
    assert not right["counted"]
    assert (student.points(question), Submission.objects.count()) == (0, 3)
    assert "No attempts left" in student.get(page).text


def test_a_late_answer_is_checked_and_counts_only_if_the_date_is_moved(teacher, student, homework, question, keys):
    due_at = timezone.now() + timedelta(hours=1)
    update_problem_set(teacher.user, homework.pk, {}, due_at=due_at)
    with time_machine.travel(due_at + timedelta(seconds=1)):
        part = student.answer(question, slope=keys["slope"])["parts"]["slope"]
    assert (part["verdict"], part["counted"], student.points(question)) == ("correct", False, 0)
    update_problem_set(teacher.user, homework.pk, {}, due_at=due_at + timedelta(days=1))
    assert in_gradebook(teacher, homework) == "2"


def test_no_key_reaches_the_student_before_the_solution(student, homework, page, question, keys):
    key = question.keys.latest()
    key.parts["slope"]["key"] = "98765/7"
    key.save()
    replies = [
        student.post(page, {"slope": "1", "risk": "1"}),
        student.get(f"{page}feedback/"),
        student.post(f"{page}preview/slope/", {"slope": "1"}),
        student.get(f"/problem-sets/{homework.pk}/"),
        student.api(f"/problem-sets/{homework.pk}/questions"),
        student.api(f"/questions/{question.pk}/score"),
        student.api(f"/submissions/{Submission.objects.get().pk}"),
    ]
    for reply in replies:
        assert reply.status_code == 200
        assert not re.search(
            rf'98765|14109|{SOLUTION}|Differentiate|follows|{homework.secret}|"key"|"seed"|"mistakes"', reply.text
        )


def test_the_solution_shows_once_every_part_is_right(student, page, keys):
    assert SOLUTION not in student.post(page, {**keys, "risk": ""}).text
    assert SOLUTION in student.post(page, keys).text


def test_giving_up_shows_the_solution_keeps_the_points_and_earns_no_more(student, page, question, keys):
    student.answer(question, slope=keys["slope"])
    assert SOLUTION in student.post(f"{page}give-up/", follow=True).text
    refused = student.post(page, keys)
    assert refused.status_code == 409
    assert "takes no more answers" in refused.text
    assert student.points(question) == 2


def test_another_like_this_has_new_numbers_and_no_effect_on_the_grade(teacher, student, homework, page, question):
    practice = Question.objects.get(pk=student.post(f"{page}another/").url.split("/")[-2])
    assert practice.dataset.series != question.dataset.series
    answers = {id: part["key"] for id, part in practice.keys.latest().parts.items()}
    assert SOLUTION in student.post(f"/questions/{practice.pk}/", answers).text
    assert in_gradebook(teacher, homework) == "0"
    assert student.api(f"/problem-sets/{homework.pk}/questions").json()["count"] == 2
    assert SOLUTION not in student.get(page).text


def test_hints_come_one_at_a_time(student, page, question):
    def shown():
        return student.get(page).text.count('class="hint"')

    counts = [shown()]
    for number in 2, 1, 1, 3, 2, 99:
        student.post(f"{page}hints/{number}/")
        counts.append(shown())
    assert counts == [0, 0, 1, 1, 1, 2, 2]
    assert student.api(f"/questions/{question.pk}/hints", {}).json()["hints"] == question.keys.latest().hints
    assert student.api(f"/questions/{question.pk}/hints", {}).status_code == 409


def test_a_part_that_follows_from_an_earlier_submission_earns_its_credit_for_good(student, question, keys):
    top, bottom = -int(keys["sum-xy"]), int(keys["sum-xx"]) + 1
    student.answer(question, **{"sum-xy": str(top), "sum-xx": str(bottom)})
    student.answer(question, **{"sum-xx": "(("})
    part = student.answer(question, slope=f"{top}/{bottom}")["parts"]["slope"]
    assert part["verdict"] == "correct"
    assert "your own work in (a) and (b)" in part["message"]
    student.answer(question, **{"sum-xy": keys["sum-xy"], "slope": f"{top}/{bottom}"})
    assert student.points(question) == 4


def test_a_free_answer_to_a_finished_part_buys_no_later_one(student, question, keys):
    ProblemSet.objects.update(attempts=1)
    y = [int(value) for value in question.dataset.series["y"]]
    student.answer(question, slope=keys["slope"])
    student.answer(question, slope="0", risk=f"{sum(value**2 for value in y)}/{len(y)}")
    assert student.points(question) == 2


def test_practice_waits_where_it_would_give_the_graded_answers_away(teacher, student, homework):
    item = add_item(teacher.user, homework.pk, ItemSpec("normal-equations"))
    path = f"/questions/{issue(homework, student.user.pk, 'graded').get(item=item).pk}"
    assert student.api(f"{path}/another", {}).status_code == 409
    student.api(f"{path}/give-up", {})
    assert student.api(f"{path}/another", {}).json()["purpose"] == "practice"


def test_a_repeated_idempotency_key_gives_the_first_submission(student, question):
    path, key = f"/questions/{question.pk}/submissions", {"Idempotency-Key": "once"}
    first, second = (student.api(path, {"answers": {"slope": text}}, **key).json() for text in "12")
    assert first == second
    assert Submission.objects.count() == 1


def test_a_form_sent_twice_is_stored_once_but_a_changed_one_is_not_dropped(student, page):
    for text in "1", "1", "2":
        student.post(page, {"_key": "same page", "slope": text})
    assert [each.answers for each in Submission.objects.order_by("pk")] == [{"slope": "1"}, {"slope": "2"}]


def test_a_page_whose_replies_are_lost_can_go_back_to_its_first_answer(student, page):
    for text in "100", "1", "100", "100":
        student.post(page, {"_key": "same page", "_was-slope": "", "slope": text})
    assert [each.answers["slope"] for each in Submission.objects.order_by("pk")] == ["100", "1", "100"]


def test_a_draft_of_the_same_text_does_not_pass_for_its_submission(student, page):
    for text in "100", "1", "100":
        student.post(f"{page}draft/", {"slope": text})
        student.post(page, {"_key": "same page", "slope": text})
    assert [each.answers["slope"] for each in Submission.objects.order_by("pk")] == ["100", "1", "100"]


def test_a_submission_that_was_held_up_does_not_replace_what_was_typed_after_it(student, page, question):
    student.post(f"{page}draft/", {"slope": "100", "_known-slope": ["", "1"]})
    assert "Part (c) was changed" in student.post(page, {"slope": "1", "_known-slope": ""}).text
    assert student.api(f"/questions/{question.pk}/score").json()["draft"] == {"slope": "100"}


def test_an_old_page_without_scripts_does_not_undo_a_correction(student, page, question):
    student.answer(question, slope="5")
    was = dict(re.findall(r'name="(_was-.*?)" value="(.*?)"', student.get(page).text))
    student.api(f"/questions/{question.pk}/draft", {"answers": {"slope": "6"}}, method="PUT")
    student.post(f"{page}hints/1/", was | {"slope": "5"})
    shown = student.post(page, was | {"slope": "5", "risk": "7"}).text
    assert Submission.objects.latest("pk").answers == {"risk": "7"}
    assert "Part (c) was changed" in shown
    assert 'name="slope" value="6"' in shown


def test_a_draft_replaces_only_what_its_page_knew_of(student, page, question):
    def save(text, *was):
        return student.post(f"{page}draft/", {"slope": text, "_known-slope": was}).json()["newer"]

    assert save("1", "") == save("12", "", "1") == save("12", "") == {}
    assert save("1", "") == {"slope": "12"}
    assert student.api(f"/questions/{question.pk}/score").json()["draft"] == {"slope": "12"}


def test_a_draft_that_was_in_time_is_not_called_late_when_it_is_sent_again(student, page):
    due_at = timezone.now() + timedelta(hours=1)
    ProblemSet.objects.update(due_at=due_at)
    student.post(f"{page}draft/", {"slope": "1"})
    with time_machine.travel(due_at + timedelta(seconds=1)):
        assert [student.post(f"{page}draft/", {"slope": text}).json()["is_late"] for text in "12"] == [False, True]


@pytest.mark.parametrize(
    ("answers", "status"),
    [({}, 422), ({"slop": "1"}, 422), ({"slope": 1}, 422), ({"slope": "\ud800"}, 422), ({"slope": "1" * 20_001}, 413)],
)
def test_what_cannot_be_stored_is_refused(student, question, answers, status):
    assert student.api(f"/questions/{question.pk}/submissions", {"answers": answers}).status_code == status
    assert not Submission.objects.exists()


def test_past_the_limit_of_submissions_the_text_stays_in_its_box(student, page, monkeypatch):
    monkeypatch.setattr(submitting, "MOST_SUBMISSIONS", 1)
    student.post(page, {"slope": "1"})
    refused = student.post(page, {"slope": "22/7"})
    assert (refused.status_code, Submission.objects.count()) == (429, 1)
    assert 'value="22/7"' in refused.text


def test_an_answer_that_the_database_refused_is_not_acknowledged(student, page):
    with refusing_rows_of(GradingJob):
        refused = student.post(page, {"slope": "22/7"})
    assert (refused.status_code, Submission.objects.count()) == (503, 0)
    assert 'value="22/7"' in refused.text


def test_a_script_is_told_of_a_lost_session_rather_than_redirected(client, page):
    assert client.post(page, {"slope": "1"}, headers={"HX-Request": "true"}).status_code == 401


def test_the_home_page_lists_what_is_due_until_it_is_done(student, homework, question):
    ProblemSet.objects.update(due_at="2099-07-01T21:59:00Z")
    assert "Due Wed 1 Jul 2099, 23:59 CEST" in student.get("/").text
    for each in Question.objects.all():
        student.answer(each, **{id: part["key"] for id, part in each.keys.latest().parts.items()})
    assert "Nothing is due" in student.get("/").text
