"""Every route, tried by everybody who should not get in. A route that is not listed in `access/` fails the test."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from lossquiz.courses.services import create_course
from tests.support.routes import RULES, routes_of


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_every_route_has_a_rule():
    ruled = [rule.split(" ")[1] for rules in RULES for rule in rules.PAGES]
    ruled += [f"api/v1/{rule.split(' ')[1]}" for rules in RULES for rule in rules.CALLS]
    assert {re.sub(r"<.*?>", "*", route) for route in routes(get_resolver().url_patterns)} == {
        re.sub(r"{.*?}", "*", route) for route in ruled
    }


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.__name__.split(".")[-1])
def test_each_route_admits_exactly_whom_it_should(rules, person, teacher, course, student, homework, question):
    people = {
        "stranger": person("stranger"),
        "outsider": person("outsider", can_teach=True),
        "classmate": person("classmate", course),
        "student": student,
        "assistant": person("assistant", course, "assistant"),
        "instructor": teacher,
    }
    people["stranger"].browser, people["stranger"].secret = Client(), "lq_guess"
    create_course(people["outsider"].user, "Other", "UTC")
    world = SimpleNamespace(people=people, course=course, homework=homework, question=question)
    for route in routes_of(rules, world):
        admitted = set()
        for name, who in people.items():
            reply = route.ask(who)
            if reply.status_code not in (401, 403, 404) and "?next=" not in reply.get("Location", ""):
                assert reply.status_code < 500, route.rule
                admitted.add(name)
        assert admitted == route.allowed, route.rule


def test_a_session_is_no_token_and_a_form_needs_its_csrf_token(student, question):
    assert student.get("/api/v1/courses").status_code == 401
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = student.browser.cookies
    assert strict.post(f"/questions/{question.pk}/", {"slope": "1"}).status_code == 403


def test_every_call_refuses_a_field_that_it_does_not_know_by_name(teacher):
    paths = teacher.api("/openapi.json").json()["paths"]
    calls = [(method, re.sub(r"{.*?}", "1", path)) for path in paths for method in paths[path] if method != "get"]
    assert len(calls) > 50
    for method, path in calls:
        reply = teacher.api(path.removeprefix("/api/v1"), {"colour": "red"}, method=method)
        assert (reply.status_code, "'colour'" in reply.text) == (422, True), path


def test_an_unknown_field_is_found_in_a_list_and_in_a_form(teacher, course):
    body = {"title": "T", "items": [{"family": "best-slope"}, {"family": "best-slope", "point": 3}]}
    assert "'items.1.point'" in teacher.api(f"/courses/{course.pk}/problem-sets", body).text
    assert not course.problem_sets.exists()
    path, headers = f"/api/v1/courses/{course.pk}/roster", {"Authorization": f"Bearer {teacher.secret}"}
    assert "'drop'" in Client().post(path, {"encoding": "utf-8", "drop": "1"}, headers=headers).json()["detail"]
    assert Client().post(path, {"drop": "1"}).status_code == 401
