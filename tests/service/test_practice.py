import html
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from random import Random

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from exercises.families import catalogue
from exercises.lessons import passage_for
from exercises.markup import to_html
from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.grading.models import CachedScore, Submission
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.study.practice.choosing import Scope, choose, topics
from lossquiz.study.practice.mastery import Try, mastery, open_mistakes
from lossquiz.study.practice.tickets import Ticket
from lossquiz.study.practice.tries import tries_of
from tests.oracles import right_answers
from tests.support.guessing import keys_of

USUAL = "R, n, h"


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


def begin(browser, query="family=best-slope"):
    path = browser.get(f"/practice/next/?{query}")["Location"]
    return path, Ticket.read(path.split("/")[-2]).question


def a_mistake(question, part="slope"):
    return next(each for each in question["parts"] if each["id"] == part)["mistakes"][0]


def verdicts(page):
    return re.findall(r'data-verdict="(\w+)"', page.text)


def tried(family, right, count=1, mistake="", part="slope"):
    return [Try(datetime(2027, 1, 1, tzinfo=UTC), family, 2, part, right, mistake)] * count


def test_a_visitor_practises_and_the_database_is_not_touched(client):
    path, question = begin(client)
    mistake, solution = a_mistake(question), to_html(question["solution"])
    assert "Practise a mix" in client.get("/practice/").text
    assert "Hint 1." not in client.get(path).text
    assert 'value="1/"' in client.post(f"{path}hints/1/", {"slope": "1/"}).text
    page = client.post(path, {"slope": mistake["answer"]})
    assert verdicts(page) == ["incorrect"]
    passage = passage_for("best-slope", mistake["id"])
    assert f'href="/learn/{passage.slug}/#{passage.anchor}"' in page.text
    again = client.get(path)
    assert (verdicts(again), "Hint 1." in again.text, solution in again.text) == (["incorrect"], True, False)
    assert solution in client.post(path, right_answers(question)).text
    assert not verdicts(client.get(begin(client)[0]))


@pytest.mark.parametrize("family", catalogue())
def test_every_family_can_be_practised(client, settings, family):
    settings.SECRET_KEY = "the same questions on every run"
    ticket = Ticket(family, 2, USUAL, "", nonce="fixed")
    path, question = f"/practice/questions/{ticket.signed}/", ticket.question
    assert to_html(question["solution"]) not in client.get(path).text
    page = client.post(path, keys_of(question) | right_answers(question))
    assert verdicts(page) == ["correct"] * len(question["parts"])
    assert to_html(question["solution"]) in page.text


def test_a_detour_to_a_harder_question_keeps_the_topic(client):
    def followed(path, link):
        return client.get(html.unescape(re.search(f'href="([^"]*)">{link}', client.get(path).text)[1]))["Location"]

    first = begin(client, "topic=absolute-loss")[0]
    harder = followed(first, "A harder one")
    one, two, three = (Ticket.read(path.split("/")[-2]) for path in (first, harder, followed(harder, "Next question")))
    assert one.family == two.family != three.family
    assert (one.level, two.level, three.level, three.scope) == (2, 3, 2, "topic=absolute-loss")


def test_neither_the_address_nor_a_parameter_settles_the_seed(client, settings):
    first, second = (begin(client, "family=best-slope&seed=1&nonce=1") for _ in range(2))
    assert first[1]["seed"] != second[1]["seed"]
    assert str(first[1]["seed"]) not in client.get(first[0]).text
    seeds = set()
    for scope, settings.SECRET_KEY in enumerate(["one site", "another site"]):
        seeds.add(Ticket("best-slope", 2, USUAL, str(scope), nonce="the same").question["seed"])
    assert len(seeds) == 2


@pytest.mark.parametrize("query", ["topic=cooking", "family=own-1", "level=4", "level=²"])
def test_an_unknown_choice_is_named(client, query):
    page = client.get(f"/practice/next/?{query}")
    assert (page.status_code, f"There is no {query.partition('=')[0]}" in page.text) == (404, True)


@pytest.mark.parametrize(
    ("answer", "status", "cause"),
    [(" ", 422, "at least one part"), ("1" * 20_001, 413, "20,000"), ("1\0", 200, 'data-verdict="invalid"')],
    ids=["empty", "long", "null"],
)
def test_a_bad_answer_gets_its_cause_and_is_no_try(student, answer, status, cause):
    page = student.post(begin(student)[0], {"slope": answer})
    assert (page.status_code, cause in page.text, tries_of(student.user)) == (status, True, [])


def test_a_long_answer_does_not_overflow_a_visitors_cookie(client):
    path, question = begin(client)
    client.post(path, {part["id"]: Random(part["id"]).randbytes(900).hex() for part in question["parts"]})
    assert len(client.cookies["study"].output()) < 4096


def test_rates_are_limited_and_the_answer_stays(student, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    path, _ = begin(student)
    assert [student.get("/practice/next/").status_code for _ in range(60)][-2:] == [302, 429]
    for _ in range(120):
        student.post(path, headers={"HX-Request": "true"})
    page = student.post(path, {"slope": "7/3"})
    assert (page.status_code, 'value="7/3"' in page.text) == (429, True)


def test_the_administrator_can_close_practice_to_visitors(client, settings):
    path, _ = begin(client)
    settings.OPEN_TO_VISITORS = False
    assert all("login" in client.get(each)["Location"] for each in ("/practice/", "/practice/next/", path))


def test_only_first_tries_count_and_no_grade_changes(student, question):
    path, asked = begin(student)
    mistake = a_mistake(asked)
    for answer in "1/", mistake["answer"], right_answers(asked)["slope"]:
        student.post(path, {"slope": answer})
    assert f'href="{path}"' in student.get("/practice/").text
    student.post(f"{path}give-up/")
    assert set(verdicts(student.post(path, right_answers(asked)))) == {"correct"}
    assert [(each.right, each.mistake) for each in tries_of(student.user) if each.part == "slope"] == [
        (False, mistake["id"])
    ]
    page = student.get("/practice/").text
    assert f"0 of {len(asked['parts'])} right" in page
    assert f"mistake={mistake['id']}" in page
    assert not Submission.objects.exists()
    assert not CachedScore.objects.exists()


def test_coursework_counts_only_once_its_verdicts_are_shown(teacher, course, student, time_machine):
    due_at = timezone.now() + timedelta(hours=1)
    items = [ItemSpec("best-slope", Decimal(1))]
    exam = create_problem_set(teacher.user, course.pk, items, title="Exam", kind="exam", due_at=due_at)
    publish(teacher.user, exam.pk)
    exam.refresh_from_db()
    student.api(f"/problem-sets/{exam.pk}/start", {})
    question = issue(exam, student.user.pk, "graded").get()
    mistake = question.keys.latest().parts["slope"]["mistakes"][0]
    assert student.answer(question, slope=mistake["answer"])["status"] == "graded"
    assert tries_of(student.user) == []
    time_machine.move_to(due_at + timedelta(hours=1))
    assert [(each.family, each.mistake) for each in tries_of(student.user)] == [("best-slope", mistake["id"])]


def test_the_overview_takes_as_many_queries_after_more_work(student, homework, question):
    def queries():
        with CaptureQueriesContext(connection) as made:
            student.get("/practice/")
        return len(made)

    student.answer(question, slope="1")
    few = queries()
    student.answer(issue(homework, student.user.pk, "graded").last(), constant="1")
    student.post(f"{begin(student)[0]}give-up/")
    assert queries() == few


def test_practice_is_in_the_notation_of_the_course(student, course):
    course.notation = "J, m, c"
    course.save()
    assert "$J" in str(begin(student, "family=derive-mean")[1]["parts"])


def test_the_weakest_topic_comes_most_often_and_more_gently():
    strong = [each for topic in topics().values() for each in tried(topic.families[0].id, True, 20)]
    tries, rng = tried("abs-slope", False, 20) + strong, Random(1)
    tickets = [choose(Scope(), tries, USUAL, rng) for _ in range(300)]
    drawn = Counter((catalogue()[each.family].topic, each.level) for each in tickets)
    assert drawn.pop(("Absolute loss", 1)) > 200
    assert [level for _, level in drawn] == [3] * (len(topics()) - 1)
    assert Counter(each.family for each in tickets).most_common(1)[0][0] == "abs-slope"


def test_a_choice_keeps_to_its_scope_and_does_not_repeat_a_family():
    rng, tries = Random(1), tried("best-slope", False, mistake="ratio-of-sums")
    tickets = [choose(Scope("absolute-loss", level="3"), tries, USUAL, rng, after="abs-slope") for _ in range(60)]
    assert {each.family for each in tickets} == {"abs-risk-step", "median-interval", "read-risk-graph"}
    assert {(each.level, each.scope) for each in tickets} == {(3, "topic=absolute-loss&level=3")}


def test_a_mistake_is_revisited_until_that_part_is_right():
    rng, missed = Random(1), tried("best-slope", False, mistake="ratio-of-sums")
    revisits = [each for _ in range(150) if (each := choose(Scope(), missed, USUAL, rng)).revisits]
    assert 30 < len(revisits) < 70
    assert all("ratio-of-sums" in str(each.question["parts"]) for each in revisits)
    assert open_mistakes(tried("best-slope", True, part="other") + missed + tried("best-slope", True)) == missed
    assert open_mistakes(tried("best-slope", True) + missed) == []


@pytest.mark.parametrize(
    ("right", "wrong", "name"),
    [
        (0, 0, "Not started"),
        (3, 0, "Getting there"),
        (1, 3, "Needs work"),
        (16, 4, "Getting there"),
        (17, 90, "Mastered"),
    ],
)
def test_mastery_comes_from_the_latest_twenty_tries(right, wrong, name):
    tries = tried("best-slope", True, right) + tried("best-slope", False, wrong)
    assert mastery(tries, catalogue().values()).name == name
