"""Every route, tried by everybody who should not get in. A route that is not listed here fails the test."""

import re

from django.test import Client
from django.urls import URLResolver, get_resolver

from lossquiz.courses.services import create_course

ANYONE = {"stranger", "outsider", "classmate", "student", "assistant", "instructor"}
SIGNED_IN = ANYONE - {"stranger"}
MEMBERS = SIGNED_IN - {"outsider"}
STAFF, INSTRUCTOR, STUDENT, ADMIN = {"assistant", "instructor"}, {"instructor"}, {"student"}, set()

PAGES = {
    "GET accounts/login/": ANYONE,
    "GET accounts/password_reset/": ANYONE,
    "GET accounts/reset/{text}/{text}/": ANYONE,
    "GET reset/{text}/{text}/": ANYONE,
    "GET join/{code}/": ANYONE,
    "GET accounts/setup/{text}/": set(),
    "GET ": SIGNED_IN,
    "GET accounts/me/": SIGNED_IN,
    "GET accounts/me/details/": SIGNED_IN,
    "GET accounts/password_change/": SIGNED_IN,
    "POST accounts/tokens/{token}/revoke/": STUDENT,
    "GET accounts/": ADMIN,
    "GET accounts/new/": ADMIN,
    "GET accounts/{user}/": ADMIN,
    "POST accounts/{user}/reset-link/": ADMIN,
    "GET catalogue/": STAFF | {"outsider"},
    "GET courses/new/": {"instructor", "outsider"},
    "GET courses/{course}/": MEMBERS,
    "GET courses/{course}/settings/": INSTRUCTOR,
    "GET courses/{course}/people/": STAFF,
    "GET courses/{course}/people/{member}/": INSTRUCTOR,
    "POST courses/{course}/join-link/": INSTRUCTOR,
    "GET courses/{course}/gradebook/": STAFF,
    "GET courses/{course}/gradebook.csv": STAFF,
    "POST courses/{course}/gradebook/retry/": STAFF,
    "GET courses/{course}/problem-sets/new/": INSTRUCTOR,
    "GET courses/{course}/problem-sets/ready/": INSTRUCTOR,
    "GET problem-sets/{set}/": MEMBERS,
    "POST problem-sets/{set}/restart/": STAFF,
    "GET problem-sets/{set}/edit/": INSTRUCTOR,
    "GET problem-sets/{set}/add/": INSTRUCTOR,
    "GET problem-sets/{set}/progress/": INSTRUCTOR,
    "GET problem-sets/{set}/delete/": INSTRUCTOR,
    "GET problem-sets/{set}/students/{user}/": STAFF,
    "GET questions/{question}/": STUDENT,
    "GET questions/{question}/feedback/": STUDENT,
    "POST questions/{question}/preview/{part}/": STUDENT,
    "POST questions/{question}/hints/{hint}/": STUDENT,
    "POST questions/{question}/give-up/": STUDENT,
    "POST questions/{question}/another/": STUDENT,
    "POST accounts/logout/": SIGNED_IN,
}
CALLS = {
    "GET openapi.json": ANYONE,
    "GET ": set(),
    "GET families": SIGNED_IN,
    "GET ready-sets": SIGNED_IN,
    "POST courses/{course}/ready-sets/{ready}": INSTRUCTOR,
    "GET courses": SIGNED_IN,
    "GET courses/{course}/members": STAFF,
    "GET courses/{course}/gradebook.csv": STAFF,
    "GET courses/{course}/problem-sets": MEMBERS,
    "POST courses/{course}/problem-sets": INSTRUCTOR,
    "GET problem-sets/{set}": MEMBERS,
    "POST problem-sets/{set}/publish": INSTRUCTOR,
    "GET problem-sets/{set}/progress": STAFF,
    "GET problem-sets/{set}/questions": MEMBERS,
    "GET questions/{question}": STUDENT,
    "GET questions/{question}/score": STUDENT,
    "POST questions/{question}/submissions": STUDENT,
    "POST questions/{question}/hints": STUDENT,
    "POST questions/{question}/give-up": STUDENT,
    "POST questions/{question}/another": STUDENT,
    "GET submissions/{submission}": STUDENT | STAFF,
}
BODY = {"title": "T", "items": [], "answers": {"slope": "1"}}


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_every_route_has_a_rule():
    ruled = [rule.split(" ")[1] for rule in PAGES] + [f"api/v1/{rule.split(' ')[1]}" for rule in CALLS]
    assert {re.sub(r"<.*?>", "*", route) for route in routes(get_resolver().url_patterns)} == {
        re.sub(r"{.*?}", "*", route) for route in ruled
    }


def test_each_route_admits_exactly_whom_it_should(person, teacher, course, student, homework, question):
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
    for rules in CALLS, PAGES:
        for rule, allowed in rules.items():
            method, path = rule.format(**ids).split(" ")
            admitted = set()
            for name, who in people.items():
                if rules is CALLS:
                    reply = who.api(f"/{path}", BODY if method == "POST" else None)
                else:
                    reply = (who.post if method == "POST" else who.get)(f"/{path}")
                if reply.status_code not in (401, 403, 404) and "?next=" not in reply.get("Location", ""):
                    assert reply.status_code in (200, 302), rule
                    admitted.add(name)
            assert admitted == allowed, rule


def test_a_session_is_no_token_and_a_form_needs_its_csrf_token(student, question):
    assert student.get("/api/v1/courses").status_code == 401
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = student.browser.cookies
    assert strict.post(f"/questions/{question.pk}/", {"slope": "1"}).status_code == 403
