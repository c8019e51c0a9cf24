"""How the insight reports grow with the class: `python -m benchmarks.insight [SEED]`.

Fifty students answer three sets of four questions through the service, with slips and second tries. Their records are
then copied to fill the class, in a database that is thrown away.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

import django

SIZES, ORIGINALS, SETS = (500, 5000), 50, 3
FAMILIES = ["best-slope", "best-constant", "risk-parabola", "loss-at-w"]


def play(draw: random.Random) -> tuple[Any, Any]:
    from lossquiz.accounts.models import User
    from lossquiz.courses.services import create_course
    from lossquiz.grading.submitting import submit
    from lossquiz.problemsets.issuing import issue
    from lossquiz.problemsets.services import Wanted, create_problem_set, publish

    teacher = User.objects.create(username="teacher", can_teach=True)
    course = create_course(teacher, "Risk", "UTC")
    for number in range(SETS):
        publish(teacher, create_problem_set(teacher, course.pk, list(map(Wanted, FAMILIES)), title=str(number)).pk)
    for number in range(ORIGINALS):
        student, ability = User.objects.create(username=f"s{number}"), draw.uniform(0.3, 1)
        course.memberships.create(user=student, role="student", section="ABCDE"[number % 5])
        for question in [each for found in course.problem_sets.all() for each in issue(found, student.pk, "graded")]:
            left = question.keys.get().parts
            for _ in range(3):
                answers = {id: answer(draw, key, ability) for id, key in left.items()}
                submit(question, answers)
                if not (left := {id: key for id, key in left.items() if answers[id] != key["key"]}):
                    break
    return teacher, course


def answer(draw: random.Random, key: dict[str, Any], ability: float) -> str:
    named = [mistake["answer"] for mistake in key["mistakes"]]
    unnamed = [f"-({key['key']})", f"{draw.uniform(1, 99):.3f}"]
    return key["key"] if draw.random() < ability else draw.choice(named or unnamed if draw.random() < 0.6 else unnamed)


def originals() -> dict[Any, list[Any]]:
    """The students' records, each kind before those that refer to it."""
    from lossquiz.accounts.models import User
    from lossquiz.courses.models import Membership
    from lossquiz.grading.models import CachedScore, Submission, Verdict
    from lossquiz.problemsets.models import Assignment, Dataset, Key, Question

    people = {User: User.objects.filter(can_teach=False), Membership: Membership.objects.filter(role="student")}
    work = {kind: kind.objects.all() for kind in (Assignment, Dataset, Question, Key, Submission, Verdict, CachedScore)}
    return {kind: list(rows) for kind, rows in (people | work).items()}


def add_copy(records: dict[Any, list[Any]], number: int) -> None:
    """Every id is moved up by the same amount."""
    for kind, rows in records.items():
        ids = [field.attname for field in kind._meta.fields if field.primary_key or field.related_model in records]
        copies = list(map(copy, rows))
        for row in copies:
            vars(row).update({name: vars(row)[name] + number * 10**6 for name in ids if vars(row)[name]})
            if hasattr(row, "username"):
                row.username += f"-{number}"
        kind.objects.bulk_create(copies)


def seconds(action: Callable[[], Any]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        assert action().status_code == 200
        times.append(time.process_time() - start)
    return statistics.median(times)


def measure(seed: int) -> None:
    from django.core.management import call_command
    from django.test import Client

    from lossquiz.accounts.tokens import new_token

    call_command("migrate", verbosity=0)
    teacher, course = play(random.Random(seed))
    token, secret = new_token(teacher, "benchmark")
    token.save()
    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {secret}"})
    client.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    whole, one = f"/courses/{course.pk}/insight", f"/problem-sets/{course.problem_sets.first().pk}/insight"
    paths = {
        "course: page": f"{whole}/",
        "course: API": f"/api/v1{whole}",
        "course, one section of five: page": f"{whole}/?section=A",
        "problem set: page": f"{one}/",
        "problem set: API": f"/api/v1{one}",
    }
    records, times = originals(), defaultdict(list)
    for size in SIZES:
        for number in range(course.memberships.count() // ORIGINALS, size // ORIGINALS):
            add_copy(records, number)
        for name, path in paths.items():
            times[name].append(seconds(partial(client.get, path)))
    print(f"Seconds of CPU with {SIZES[0]} and {SIZES[1]} students, and their ratio:")
    for name, (small, large) in times.items():
        print(f"{name:36}{small:8.2f}{large:8.2f}{large / small:8.1f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="lossquiz.settings", LOSSQUIZ_DATA=folder, DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        measure(int(sys.argv[1]) if sys.argv[1:] else 1)


if __name__ == "__main__":
    main()
