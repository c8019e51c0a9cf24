"""Lessons, practice and cards keep their progress in one store, and take answers as coursework does."""

import re
from random import Random

import pytest
from django.core.cache import cache

from exercises.cards import built_in_decks
from lossquiz.study.models import Answer, Round
from tests.support.lesson_answers import ANSWERS

LESSON, DECK = "/learn/through-the-origin/", "/cards/absolute-loss/study/"


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


def note(who, text, question="slope", lesson=LESSON):
    return who.post(lesson, {"_question": question, question: text}, follow=True)


def practise(who, text):
    return who.post(who.get("/practice/next/?family=best-slope")["Location"], {"slope": text})


def card_at(who, path):
    return re.search(r'name="card" value="(.*?)"', who.get(path).text)[1]


def type_card(who, text):
    return who.post(DECK, {"card": card_at(who, DECK), "answer": text})


def noise(length):
    return Random(length).randbytes(length // 2).hex()


@pytest.mark.parametrize("send", [note, practise, type_card])
def test_every_page_has_the_same_limit_and_keeps_what_it_refuses(student, send):
    for unreadable in "1" * 20_000, "1\0":
        assert 'data-verdict="invalid"' in send(student, unreadable).text
    page = send(student, "1" * 20_001)
    assert (page.status_code, "20,000" in page.text, f'value="{"1" * 20_001}"' in page.text) == (413, True, True)


def test_all_that_a_visitor_does_fits_one_cookie_and_needs_no_database(client):
    for slug, answers in ANSWERS.items():
        for question, text in {**answers, "prediction": "a"}.items():
            client.post(f"/learn/{slug}/", {"_question": question, question: text}, headers={"HX-Request": "true"})
    decks = [f"/cards/{name}/study/" for name in built_in_decks()]
    firsts = [card_at(client, path) for path in decks]
    for path, card in zip(decks, firsts, strict=True):
        client.post(path, {"card": card, "rating": "again", "show": ""})
    assert 'data-verdict="invalid"' in note(client, noise(1500)).text
    question = practise(client, noise(9000)).request["PATH_INFO"]

    assert set(client.cookies) == {"csrftoken", "study"}
    assert len(client.cookies["study"].output()) < 4096
    assert client.get("/learn/").text.count("Finished") == len(ANSWERS)
    assert all(card_at(client, path) != card for path, card in zip(decks, firsts, strict=True))
    assert f'href="{question}">Finish your last question' in client.get("/practice/").text


def test_an_answer_that_the_cookie_cannot_hold_is_refused_and_nothing_is_lost(client):
    note(client, "13/7")
    page = note(client, noise(9000))
    assert (page.status_code, "or sign in" in page.text, noise(9000) in page.text) == (413, True, True)
    assert 'value="13/7"' in client.get(LESSON).text


def test_a_damaged_cookie_is_a_fresh_start(client):
    note(client, "13/7")
    client.cookies["study"] = client.cookies["study"].value[:-3]
    assert "data-verdict" not in client.get(LESSON).text
    assert 'data-verdict="correct"' in note(client, "13/7").text


def test_signing_in_moves_a_visitors_progress_to_the_account(person, client):
    note(client, "13/7")
    question = practise(client, "1000").request["PATH_INFO"]
    ada = person("ada")
    ada.browser = client
    ada.sign_in()
    assert 'value="1000"' in ada.get(question).text
    assert (Answer.objects.get(user=ada.user).text, Round.objects.get().work["answers"]) == ("13/7", {"slope": "1000"})
    client.post("/accounts/logout/")
    assert "data-verdict" not in client.get(LESSON).text + client.get(question).text


@pytest.mark.django_db
def test_the_notes_in_a_visitors_session_from_0_1_0_are_kept(client):
    session = client.session
    session["lessons"] = {"through-the-origin": {"slope": ["13/7", True], "turn": ["a", False]}}
    session.save()
    assert client.get("/learn/astrology/").status_code == 404
    assert 'value="13/7"' in client.get(LESSON).text
    assert "1 of 4 right" in client.get("/learn/").text
    client.post(f"{LESSON}restart/")
    assert "data-verdict" not in client.get(LESSON).text
