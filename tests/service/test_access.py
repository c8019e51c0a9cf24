"""Every route, tried by everybody who should not get in. A route that is not listed in `access/` fails the test."""

import pkgutil
import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from lossquiz.courses.services import create_course
from tests.service import access

RULES = [import_module(f"{access.__name__}.{found.name}") for found in pkgutil.iter_modules(access.__path__)]
BODY = {"title": "T", "items": [], "answers": {"slope": "1"}}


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
    ids = {
        "course": course.pk,
        "code": course.join_code,
        "set": homework.pk,
        "user": student.user.pk,
        "member": student.member.pk,
        "token": student.user.tokens.get().pk,
        "question": question.pk,
        "submission": student.answer(question, slope="1")["id"],
        "part": "slope",
        "hint": 1,
        "ready": "through-the-origin",
        "text": "x",
    }
    world = SimpleNamespace(people=people, course=course, homework=homework, question=question)
    ids |= rules.ids(world) if hasattr(rules, "ids") else {}
    bodies = rules.bodies(ids) if hasattr(rules, "bodies") else {}
    for table in rules.CALLS, rules.PAGES:
        for rule, allowed in table.items():
            method, path = rule.format(**ids).split(" ")
            admitted = set()
            for name, who in people.items():
                if table is rules.CALLS:
                    reply = who.api(f"/{path}", bodies.get(rule, BODY if method != "GET" else None), method=method)
                else:
                    reply = (who.post if method == "POST" else who.get)(f"/{path}", bodies.get(rule))
                if reply.status_code not in (401, 403, 404) and "?next=" not in reply.get("Location", ""):
                    assert reply.status_code < 500, rule
                    admitted.add(name)
            assert admitted == allowed, rule


def test_a_session_is_no_token_and_a_form_needs_its_csrf_token(student, question):
    assert student.get("/api/v1/courses").status_code == 401
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = student.browser.cookies
    assert strict.post(f"/questions/{question.pk}/", {"slope": "1"}).status_code == 403
