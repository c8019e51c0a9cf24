import re

import pytest
from django.core.cache import cache
from django.test import Client
from time_machine import travel

from exercises.lessons import lessons
from lossquiz.study.models import Answer
from tests.support.lesson_answers import ANSWERS

LESSON = "/learn/through-the-origin/"
SCRIPT = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def fresh_limits(db):
    cache.clear()


def answer(who, question, text, **options):
    return who.post(LESSON, {"_question": question, question: text}, **options)


def test_the_index_links_to_the_eight_lessons_and_nothing_else_below_it(client):
    links = re.findall(r'href="/learn/([^"]+)"', client.get("/learn/").text)
    assert links == [f"{slug}/" for slug in ANSWERS]


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.slug)
def test_a_lesson_names_no_other_host_and_its_links_lead_somewhere(client, lesson):
    page = client.get(f"/learn/{lesson.slug}/").text
    assert not re.search(r'(?:src|href)="(?:https?:)?//', page)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(set(ids)) == len(ids)
    assert {*lesson.headings, *re.findall(r'href="#([^"]+)"', page)} <= set(ids)
    onward = re.findall(r'class="button[^"]*" href="([^"]+)"', page.partition('id="ending"')[2])
    assert [client.get(link, follow=True).status_code for link in onward] == [200] * (4 if lesson.explore else 3)


def test_a_wrong_answer_is_named_and_leads_to_its_passage(client):
    reply = answer(client, "slope", "11/6", follow=True)
    assert reply.redirect_chain == [(f"{LESSON}#ask-slope", 302)]
    assert 'data-verdict="incorrect"' in reply.text
    assert '<a href="#shortcuts">Three tempting shortcuts</a>' in reply.text
    assert 'value="11/6"' in reply.text


def test_a_prediction_is_not_judged_until_its_place_in_the_lesson(client):
    reply = answer(client, "prediction", "B", headers=SCRIPT).text
    assert "data-verdict" not in reply
    assert "You said: “No: a line that hits nothing may beat it”. You were right." in reply


def test_progress_stays_with_the_account_and_a_later_slip_costs_nothing(person):
    ada, bo = person("ada"), person("bo")
    for question, text in ANSWERS["through-the-origin"].items():
        assert "Lesson finished" not in ada.get(LESSON).text
        answer(ada, question, text)
    answer(ada, "slope", "7")
    ada.browser = Client()
    ada.sign_in()
    assert "Lesson finished" in ada.get(LESSON).text
    assert "Finished" in ada.get("/learn/").text
    assert "Finished" not in bo.get("/learn/").text


def test_a_visitors_answers_go_with_them_when_they_sign_in_but_undo_nothing(person, client):
    ada = person("ada")
    answer(ada, "slope", "13/7")
    answer(client, "slope", "2")
    answer(client, "turn", "b")
    assert "1 of 4 right" in client.get("/learn/").text
    ada.browser = client
    ada.sign_in()
    assert "2 of 4 right" in ada.get("/learn/").text
    assert dict(Answer.objects.values_list("question", "text")) == {"slope": "13/7", "turn": "b"}


@pytest.mark.parametrize("signed_in", [False, True])
def test_starting_again_clears_that_lesson_alone(person, client, signed_in):
    who = person("ada") if signed_in else client
    answer(who, "turn", "b")
    who.post("/learn/constant-model/", {"_question": "best", "best": "7"})
    who.post(f"{LESSON}restart/")
    assert "data-verdict" not in who.get(LESSON).text
    assert who.get("/learn/").text.count("1 of 4 right") == 1


@pytest.mark.parametrize(
    ("question", "text", "status", "cause"),
    [
        ("slope", " ", 422, "Give an answer first"),
        ("slope", "1" * 20_001, 413, "longer than 20,000 characters"),
        ("prediction", "z", 422, "Pick one of the options"),
    ],
    ids=["empty", "long", "no option"],
)
def test_text_that_cannot_be_taken_gets_its_cause_and_is_not_stored(person, question, text, status, cause):
    ada = person("ada")
    page, plain = answer(ada, question, text), answer(ada, question, text, headers=SCRIPT)
    assert page.status_code == plain.status_code == status
    assert cause in page.text
    assert cause in plain.text
    assert question == "prediction" or f'value="{text}"' in page.text
    assert not Answer.objects.exists()


def test_unreadable_text_is_not_marked_and_stays_text(client):
    page = answer(client, "slope", '"><b>(', follow=True).text
    assert 'data-verdict="invalid"' in page
    assert "<b>" not in page


def test_the_preview_shows_how_text_is_read_but_no_verdict(client):
    reading = client.post(f"{LESSON}preview/slope/", {"slope": "13/7"}).text
    assert "<mfrac>" in reading
    assert "data-verdict" not in reading + client.get(LESSON).text


def test_what_does_not_exist_is_not_found(client):
    replies = [client.get("/learn/astrology/"), answer(client, "other", "1"), client.post(f"{LESSON}preview/other/")]
    assert [reply.status_code for reply in replies] == [404] * 3


@travel(1_800_000_000, tick=False)
def test_answers_are_limited_in_rate(person):
    ada = person("ada")
    assert [answer(ada, "turn", "a").status_code for _ in range(61)] == [302] * 60 + [429]


def test_an_administrator_can_close_the_lessons_to_visitors(settings, client, person):
    settings.OPEN_TO_VISITORS = False
    for reply in client.get("/learn/"), client.get(LESSON), answer(client, "turn", "b"):
        assert reply["Location"].startswith("/accounts/login/")
    assert person("ada").get(LESSON).status_code == 200


def test_a_visitor_who_only_reads_costs_no_query(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        client.get(LESSON)
