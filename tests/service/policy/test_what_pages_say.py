"""A student's pages claim only what happened."""

import re
from decimal import Decimal

import pytest
from django.urls import get_resolver, reverse
from django.utils.html import strip_tags

from lossquiz.assessment.grading.models import Submission, Verdict
from tests.service.policy.conftest import Asked, ok

EXAM = {"kind": "exam", "minutes": 20, "verdicts": "on_release", "solutions": "on_release"}


def words(person, path):
    reply = person.get(path)
    assert reply.status_code == 200
    return " ".join(strip_tags(reply.text).split())


def test_a_draft_is_not_called_not_started(sheet, course, student):
    homework = sheet()
    (asked,) = homework.questions(student)
    assert "Not started" in words(student, f"{homework.path}/")
    asked.draft(asked.some(2))
    assert "2 of 4 parts drafted, not submitted" in words(student, f"{homework.path}/")
    assert 'aria-label="Question 1, drafted"' in student.get(asked.page).text
    assert "Begun" in words(student, f"/courses/{course.pk}/")
    asked.answer(asked.some(1))
    assert "1 of 4 parts right; 1 drafted" in words(student, f"{homework.path}/")


def test_an_exam_counts_readable_drafts_as_answers_and_nothing_after_its_end(sheet, student, clock):
    exam = sheet([{}, {}], **EXAM)
    first, second = exam.start(student)
    assert student.post(f"{first.page}draft/", {"slope": "7", "risk": "(("}).json()["answered"] == "1 of 4"
    wiped = student.post(f"{first.page}draft/", {"slope": ""}).json()
    assert wiped["receipt"] == "Draft saved. The last readable answer to (c) still counts"
    clock.work()
    assert "Your earlier answer stands: 7" in words(student, first.page)
    for page in first.page, f"{exam.path}/":
        assert "1 of 4 parts answered" in words(student, page)

    clock.at("2027-03-01T09:21Z")
    first.answer(first.right)
    second.draft(second.right)
    assert "Too late. Sent after" in words(student, first.page)
    assert "Your earlier answer stands: 7" in words(student, first.page)
    assert "1 of 4 parts answered in time" in words(student, first.page)
    assert "typed too late to count" in words(student, second.page)
    assert "0 of 4 parts answered in time" in words(student, second.page)
    assert re.search("1 of 4 parts answered in time.*Typed too late", words(student, f"{exam.path}/"))


def test_a_score_with_an_unmarked_part_is_not_shown_as_final(sheet, teacher, course, student):
    homework = sheet([{"justification": "Why?", "points": 10}])
    (asked,) = homework.questions(student)
    sent = asked.answer(asked.some(4) | {"justification": "Because."})
    pages = asked.page, f"{asked.page}review/", f"{homework.path}/", f"/courses/{course.pk}/"
    assert all("8 of 10 points so far" in words(student, page) for page in pages)
    ok(teacher.api(f"/submissions/{sent['id']}/marks", {"part": "justification", "percent": 50}))
    assert all(re.search("9 of 10 points(?! so far)", words(student, page)) for page in pages)


def test_a_part_that_counts_by_follow_through_stays_green(sheet, student):
    (asked,) = sheet().questions(student)
    slip = int(asked.right["sum-xy"]) + 1
    boxes = {"sum-xy": slip, "sum-xx": asked.right["sum-xx"], "slope": f"{slip}/{asked.right['sum-xx']}"}
    for typed, first in (boxes, "incorrect"), (boxes | asked.some(1), "correct"):
        shown = student.post(asked.page, typed).text
        assert re.findall(r'data-verdict="(\w+)"', shown) == [first, "correct", "correct"]


def test_lists_give_a_student_their_own_minutes(sheet, course, student):
    exam = sheet(**EXAM)
    course.memberships.filter(user=student.user).update(time_factor=Decimal("1.5"))
    exam.grant(student, extra_minutes=5)
    assert all("35 minutes" in words(student, page) for page in ("/", f"/courses/{course.pk}/", f"{exam.path}/"))


def test_history_is_offered_before_any_answer_and_leads_to_earlier_numbers(sheet, student):
    (asked,) = sheet(attempts=1, versions=2).questions(student)
    assert f'href="{asked.page}review/"' in student.get(asked.page).text
    asked.answer({"slope": "12345"})
    new = f"/questions/{ok(asked.call('retry'))['id']}/"
    assert f'href="{new}review/"' in student.get(new).text
    assert f'href="{asked.page}review/"' in student.get(f"{new}review/").text
    assert "12345" in words(student, f"{asked.page}review/")


def test_history_gives_options_in_words(sheet, teacher, student):
    homework = sheet([{"family": "loss-at-w"}])
    (asked,) = homework.questions(student)
    part = asked.question["parts"][-1]
    asked.answer({part["id"]: "B"})
    option = re.search(r'value="b".*?<span>(.*?)\s*</span></label>', student.get(asked.page).text)[1]
    for reply in student.get(f"{asked.page}review/"), teacher.get(f"{homework.path}/students/{student.user.pk}/"):
        assert f"<q>{option}</q>" in reply.text


def test_a_reply_is_announced_until_it_is_read_and_outlasts_a_void(sheet, teacher, course, student):
    homework = sheet()
    (asked,) = homework.questions(student)
    review = ok(asked.call("reviews", {"message": "The data are odd."}))
    new = f"/questions/{ok(teacher.api(f'{asked.path}/void', {'reason': 'Odd'}))['id']}"
    assert student.api(f"{new}/reviews", {"message": "Well?"}).status_code == 409
    ok(teacher.api(f"/reviews/{review['id']}/reply", {"message": "You have new ones."}))
    pages = "/", f"/courses/{course.pk}/", f"{homework.path}/"
    assert all("The staff have replied" in words(student, page) for page in pages)
    assert "You have new ones." in words(student, f"{new}/review/")
    assert ok(student.api(f"{new}/reviews"))["items"][0]["reply"] == "You have new ones."
    assert not any("The staff have replied" in words(student, page) for page in pages)


def test_pages_stay_small_with_a_thousand_long_answers_and_still_reach_each(sheet, teacher, student):
    homework = sheet(attempts=None)
    (asked,) = homework.questions(student)
    asked.answer({"slope": asked.right["slope"], "risk": "<" * 5000})
    first, marked = Submission.objects.get(), Verdict.objects.get()
    more = Submission.objects.bulk_create(
        Submission(
            question_id=asked.id,
            answers=dict.fromkeys(first.answers, f"n{number}:{'<' * 5000}"),
            arrived_at=first.arrived_at,
            idempotency_key=number,
        )
        for number in range(999)
    )
    unreadable = dict.fromkeys(first.answers, marked.parts["risk"])
    Verdict.objects.bulk_create(Verdict(submission=each, key=marked.key, parts=unreadable) for each in more)
    for person, page in (student, f"{asked.page}review/"), (teacher, f"{homework.path}/students/{student.user.pk}/"):
        shown = person.get(page).text
        assert len(shown) < 100_000
        assert f"{asked.right['slope']}</code> <strong>Correct" in shown
        assert f'href="{asked.page}answers/"' in shown
        last = person.get(f"{asked.page}answers/", {"page": 100}).text
        assert len(last) < 500_000
        assert f"n0:{'&lt;' * 5000}" in last


def study_pages():
    for included in get_resolver().url_patterns:
        if re.search(r"'lossquiz.(lessons|explorer|practice|cards).urls'", repr(included)):
            routes = (re.sub("<.*?>", "1", f"/{each.pattern}") for each in included.url_patterns)
            yield from (route for route in routes if not route.startswith("/courses/"))


@pytest.mark.parametrize("end", ["hand-in", "clock"])
def test_studying_is_closed_to_an_account_while_its_exam_runs(sheet, person, course, student, clock, end):
    def statuses(who):
        return {who.get(reverse(name)).status_code for name in ("learn", "explore", "practice", "cards")} | {
            who.api("/decks").status_code
        }

    exam, (earlier,) = sheet(**EXAM), sheet().questions(student)
    assert statuses(student) == {200}
    exam.start(student)
    assert statuses(student) == {403}
    for page in *study_pages(), f"{earlier.page}another/":
        assert "Your exam “Sheet” is running" in student.post(page).text, page
    assert earlier.call("another").status_code == 403
    assert statuses(person("bo", course)) == {200}
    exam.change(open_book=True)
    assert statuses(student) == {200}
    exam.change(open_book=False)
    ok(student.api(f"{exam.path}/hand-in", {})) if end == "hand-in" else clock.at("2027-03-01T09:21Z")
    assert statuses(student) == {200}


@pytest.mark.parametrize("action", ["retry", "give-up"])
def test_a_draft_that_is_left_behind_is_said_not_to_count(sheet, student, action):
    homework = sheet([{"justification": "Why?"}], due_at="2027-03-02T12:00Z")
    (asked,) = homework.questions(student)
    asked.answer({"slope": "1000"})
    asked.draft({"justification": "An essay"})
    said = "was not submitted, so it does not count"
    assert said not in student.get(asked.page).text
    assert said in student.post(f"{asked.page}{action}/", follow=True).text
    earlier = student.get(asked.page).text
    assert said in earlier
    assert "An essay" in earlier
    assert "drafted, not submitted" not in student.get(f"{homework.path}/").text


def test_the_solution_warns_before_it_can_cost_the_new_numbers(sheet, student):
    for policy, warns in ({"limit_guessing": True, "versions": 2}, True), ({}, False):
        (asked,) = sheet(attempts=1, **policy).questions(student)
        asked.answer({id: f"{1000 + index}.37" for index, id in enumerate(asked.right)})
        page = student.get(asked.page).text
        assert ("lose your tries with new numbers" in page, "Show the solution" in page) == (warns, not warns)


def test_a_part_that_is_held_back_says_so_beside_an_earlier_score(sheet, student):
    (first,) = sheet().questions(student)
    first.answer({"sum-xy": "1000", "sum-xx": first.right["sum-xx"]})
    second = Asked(student, ok(first.call("retry")))
    second.answer(second.some(1))
    held, earlier = second.score["reasons"]
    assert held.startswith("(a): You missed this on earlier numbers")
    assert earlier.startswith("An earlier version of this question earned 25%")
