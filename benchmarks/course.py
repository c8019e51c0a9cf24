"""Every page, API call and command, as a course grows to a million submissions: `python -m benchmarks.course`.

It takes some ten minutes and 5 GB of temporary disk. Fifty students' made-up work is copied to fill the class.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import django

from benchmarks.cycle import floor
from tests.support.servers import LOSSQUIZ

SIZES = (20, 500, 5000)  # the first is the sample course
PAGE_GOAL, REGRADE_GOAL = 100, 3000  # floors, at 5,000 students
PREVIEW, APPLY = "! preview a regrade of one question", "! apply it"


def actions(course, folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each route that can be read, from the tests' rules, and the heaviest things that can be done."""
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from lossquiz.accounts.tokens import new_token
    from lossquiz.assessment.grading.models import Submission
    from lossquiz.core.work.sweeper import sweep
    from tests.support.routes import RULES

    def client(user) -> Client:
        token, secret = new_token(user, "benchmark")
        token.save()
        made = Client(headers={"Authorization": f"Bearer {secret}", "Host": "localhost"})
        made.force_login(user)
        return made

    def fetch(who: Client, path: str) -> None:
        reply = who.get(path)
        assert reply.status_code < 500, path
        reply.getvalue()

    def call(who: Client, path: str, body: dict, method: str = "post") -> dict:
        reply = getattr(who, method)(f"/api/v1{path}", body, content_type="application/json")
        assert reply.status_code == 200, reply.text
        return reply.json()

    def with_workers(action: Callable[[], object]) -> None:
        action()
        while sweep():
            pass

    submission = Submission.objects.filter(question__item__problem_set__course=course).earliest("pk")
    question = submission.question
    student, problem_set = question.student, question.item.problem_set
    people = {"instructor": client(course.memberships.get(role="instructor").user), "student": client(student)}
    teacher = people["instructor"]
    ids = {
        "course": course.pk,
        "set": problem_set.pk,
        "user": student.pk,
        "username": student.username,
        "member": question.assignment.member_id,
        "question": question.pk,
        "submission": submission.pk,
    }
    for rules in RULES:
        for prefix, table in ("/", rules.PAGES), ("/api/v1/", rules.CALLS):
            for rule, allowed in table.items():
                method, path = rule.split(" ")
                role = next((role for role in ("student", "instructor") if role in allowed), None)
                if method == "GET" and role and all(name in ids for name in placeholders(path)):
                    yield f"{prefix}{path}", partial(fetch, people[role], prefix + path.format(**ids))
    for layout in "canvas", "moodle":
        yield (
            f"the gradebook for {layout}, as csv",
            partial(fetch, teacher, f"/api/v1/courses/{course.pk}/gradebook.csv?layout={layout}"),
        )

    answers = {"answers": submission.answers}
    yield "! submit", partial(call, people["student"], f"/questions/{question.pk}/submissions", answers)
    rows = "".join(f"{each.user.username},{each.user.name},Z\n" for each in course.memberships.select_related("user"))
    roster = {"file": SimpleUploadedFile("roster.csv", f"Username,Name,Section\n{rows}".encode())}
    yield "! import a roster that moves everybody", partial(teacher.post, f"/api/v1/courses/{course.pk}/roster", roster)
    change = partial(call, teacher, f"/problem-sets/{problem_set.pk}", {"penalty": len(rows) % 89 + 1}, "patch")
    yield "! change the policy", change
    yield "! … and rescore, on the workers", partial(with_workers, lambda: None)
    insight = partial(fetch, teacher, f"/problem-sets/{problem_set.pk}/insight/")
    yield "! … and open the set's insight before it is summarised", insight
    regrade = {"reason": "Benchmark", "item": question.item_id}
    preview = partial(call, teacher, f"/problem-sets/{problem_set.pk}/regrades", regrade)
    yield PREVIEW, partial(with_workers, preview)
    apply = lambda: call(teacher, f"/regrades/{problem_set.regrades.latest('pk').pk}/apply", {})  # noqa: E731
    yield APPLY, partial(with_workers, apply)
    backup = [LOSSQUIZ, "backup", folder / f"backup-{len(rows)}"]
    yield "! lossquiz backup", partial(subprocess.run, backup, check=True, capture_output=True)


def placeholders(path: str) -> list[str]:
    return [piece.partition("}")[0] for piece in path.split("{")[1:]]


def milliseconds(name: str, action: Callable[[], object]) -> float:
    """Processor time: the better of two runs, unless it changes something (`!`) or is slow."""
    times = []
    while len(times) < 2 and not (times and (name.startswith("!") or times[0] > 5)):
        start = processor_seconds()
        action()
        times.append(processor_seconds() - start)
    return 1000 * min(times)


def processor_seconds() -> float:
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def show(times: dict[str, list[float]], sizes: list[int], yardstick: float) -> None:
    """Prints every row, and then each goal with the row that is furthest from it."""
    floors = {name: [each / yardstick for each in taken] for name, taken in times.items()}
    growth = {name: taken[-1] / taken[-2] for name, taken in floors.items()}
    for name, taken in sorted(floors.items(), key=lambda row: -row[1][-1]):
        print(f"{name.lstrip('! '):56}", *(f"{each:9.1f}" for each in taken), f" ×{growth[name]:.1f}")
    reads = {name: taken[-1] for name, taken in floors.items() if not name.startswith("!")}
    kinds = {
        name: "download" if name.endswith(("csv", "xlsx")) else "call" if "/api/" in name else "page" for name in reads
    }
    for kind in "page", "call", "download":
        slowest = max((name for name in reads if kinds[name] == kind), key=reads.__getitem__)
        print(f"The slowest {kind}: {reads[slowest]:,.0f} floors (goal {PAGE_GOAL}), {slowest}")
    print(f"A regrade of one question: {floors[PREVIEW][-1] + floors[APPLY][-1]:,.0f} floors (goal {REGRADE_GOAL:,})")
    steepest = max(growth, key=growth.__getitem__)
    more = sizes[-1] / sizes[-2]
    print(f"{more:g} times the class: at most ×{growth[steepest]:.1f} (goal {more:g}), {steepest.lstrip('! ')}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="lossquiz.settings", LOSSQUIZ_DATA=folder, DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        from django.core.management import call_command

        from benchmarks import large_course
        from lossquiz.courses.models import Course
        from lossquiz.ops.demo import prepare_demo

        call_command("migrate", verbosity=0)
        sizes = [int(size) for size in sys.argv[1:]] or SIZES
        course, times = Course.objects.get(pk=prepare_demo(sizes[0])["course"]), {}
        for size in sizes:
            if size != sizes[0]:
                course = large_course.grown_to(size)
            for name, action in actions(course, Path(folder)):
                times.setdefault(name, []).append(milliseconds(name, action))
        submissions = large_course.submissions(course)
    yardstick = floor()
    print(f"Floors of {yardstick:.1f} ms with {sizes} students (at the last, {submissions:,} submissions):")
    show(times, sizes, yardstick)


if __name__ == "__main__":
    main()
