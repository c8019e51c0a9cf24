"""A student tries every route that there is. None may tell them a key, a seed, a hint or a solution early."""

import io
import re
import zipfile
from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from lossquiz.assessment.grading.models import GradingJob, Verdict
from lossquiz.assessment.grading.tasks import grade_submissions
from lossquiz.assessment.problemsets import sampling
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.assessment.problemsets.policy import usual_for
from tests.support.routes import RULES, routes_of

# Every secret holds these digits, however it is typeset.
MARK = "7310597"
RANDOM = re.compile(r'(name="(?:csrfmiddlewaretoken|_key)" value=)"\w+"')
ASKED_FOR = {
    "POST questions/{question}/hints/{hint}/",
    "POST questions/{question}/hints",
    "POST questions/{question}/give-up/",
    "POST questions/{question}/give-up",
}
BY_CHANCE = {"GET practice/next/", "GET lti/jwks"}  # a fresh question, and a key that is made on first use


@pytest.fixture
def seeds(monkeypatch):
    made, seed_for = set(), sampling.seed_for

    def noted(*arguments):
        made.add(str(seed := seed_for(*arguments)))
        return seed

    monkeypatch.setattr(sampling, "seed_for", noted)
    return made


@pytest.fixture
def world(seeds, person, teacher, course, student, homework, question):
    people = {"instructor": teacher, "student": student, "assistant": person("assistant", course, "assistant")}
    people |= {"classmate": person("classmate", course), "outsider": person("outsider", can_teach=True)}
    with time_machine.travel(timezone.now(), tick=False):
        yield SimpleNamespace(people=people, course=course, homework=homework, question=question)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def stage(world, kind, slope):
    """Makes the set homework or an exam in progress, plants the secrets, and has the answers graded by them."""
    key = world.question.keys.latest()
    for id, part in key.parts.items():
        part["key"] = slope if id == "slope" else f"{MARK}1"
        part["mistakes"] = [{"id": "planted", "answer": f"{MARK}2", "feedback": f"Mistake {MARK}"}]
    key.hints, key.solution = [f"Hint {MARK}"] * len(key.hints), f"Solution {MARK}"
    key.save()
    policy = usual_for(kind, {"kind": kind, "due_at": timezone.now() + timedelta(days=1)})
    ProblemSet.objects.filter(pk=world.homework.pk).update(**policy)
    world.people["student"].api(f"/problem-sets/{world.homework.pk}/start", {})
    assert world.people["student"].api(f"/questions/{world.question.pk}").status_code == 200
    Verdict.objects.all().delete()
    grade_submissions([GradingJob.objects.create(submission=each).pk for each in world.question.submissions.all()])
    assert Verdict.objects.last().parts["slope"]["verdict"] == ("correct" if slope == "1" else "incorrect")


def text_of(reply):
    content = reply.getvalue()
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return f"{reply.status_code} {reply.get('Location', '')} {content.decode(errors='replace')}"


def told_by(route, world):
    """The reply, and then the question's page, as a request may change what that shows."""
    student = world.people["student"]
    cookies = deepcopy(student.browser.cookies)
    with undone():
        replies = [route.ask(student)]
        if route.method != "GET" and replies[0].status_code < 400:
            replies.append(student.get(f"/questions/{world.question.pk}/"))
        text = RANDOM.sub("", "\n".join(map(text_of, replies)))
    student.browser.cookies = cookies
    return text


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.__name__.split(".")[-1])
def test_no_route_tells_a_secret_early_or_a_withheld_verdict(rules, world, seeds):
    routes, told = routes_of(rules, world), []
    for kind, slope in ("homework", f"{MARK}3"), ("exam", f"{MARK}3"), ("exam", "1"):  # the student answered 1
        with undone():
            stage(world, kind, slope)
            told.append({route.rule: told_by(route, world) for route in routes})
    homework, wrong, right = told

    def leaks(replies):
        secrets = {MARK, world.homework.secret, *seeds}
        return {rule for rule, text in replies.items() if any(secret in text for secret in secrets)}

    assert seeds
    assert leaks(homework) == ASKED_FOR & homework.keys()
    assert leaks(wrong) == set()
    assert {rule for rule in wrong if wrong[rule] != right[rule]} <= BY_CHANCE
