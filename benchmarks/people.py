"""How the import, the gradebook and its exports grow with the class, on SQLite: `python -m benchmarks.people`."""

import gc
import os
import random
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial

import django

SIZES = (500, 5000)
SETS, QUESTIONS = 10, 4


def milliseconds(action: Callable[[], None], repeats: int) -> float:
    """Of CPU, which other programs disturb less than the clock."""
    return 1000 * min(timeit.repeat(action, "gc.enable()", time.process_time, repeats, number=1, globals={"gc": gc}))


def roster(size: int, section: str) -> bytes:
    rows = (f'"Family {n}, Given",{size + n},{size + n:07},s{size}-{n},{section}{n % 20}\n' for n in range(size))
    return ("Student,ID,SIS User ID,SIS Login ID,Section\n" + "".join(rows)).encode()


def give_scores(course) -> None:
    """The gradebook reads only cached scores, so the questions are blanks and the scores are drawn at random."""
    from django.utils import timezone

    from lossquiz.gradebook.models import Placement
    from lossquiz.grading.models import CachedScore
    from lossquiz.problemsets.models import Assignment, Dataset, Question

    draw, students = random.Random(1), list(course.memberships.filter(role="student"))
    blank = {"purpose": "graded", "given": {}, "figures": [], "parts": [], "hint_count": 0}
    categories = [course.categories.create(name=name, weight=50, drop_lowest=1) for name in ("Homework", "Quizzes")]
    for number in range(SETS):
        problem_set = course.problem_sets.create(title=f"Set {number}", published_at=timezone.now())
        Placement.objects.create(problem_set=problem_set, category=categories[number % 2])
        copies = Assignment.objects.bulk_create(Assignment(problem_set=problem_set, member=each) for each in students)
        for position in range(1, QUESTIONS + 1):
            item = problem_set.items.create(family="best-slope", position=position, points=10)
            datasets = Dataset.objects.bulk_create(Dataset(series={}, headings={}) for _ in copies)
            questions = Question.objects.bulk_create(
                Question(item=item, student_id=copy.member.user_id, assignment=copy, dataset=dataset, **blank)
                for copy, dataset in zip(copies, datasets, strict=True)
            )
            CachedScore.objects.bulk_create(
                CachedScore(question=each, credit=f"{right}/4", right=right, answered=4, parts=4, to_mark=False)
                for each in questions
                for right in [draw.randint(0, 4)]
            )


def measure(size: int) -> dict[str, float]:
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from lossquiz.accounts.models import User
    from lossquiz.accounts.tokens import new_token
    from lossquiz.accounts.views.signing_in import PASSWORD_BACKEND
    from lossquiz.courses.services import create_course

    def get(path: str) -> None:
        assert client.get(path).status_code == 200

    def send(section: str) -> None:
        reply = client.post(f"/api/v1{base}/roster", {"file": SimpleUploadedFile("roster", roster(size, section))})
        assert len(reply.json()["people"]) == size

    teacher = User.objects.create(username=f"teacher-{size}", can_teach=True)
    course, (token, secret) = create_course(teacher, "Large", "UTC"), new_token(teacher, "benchmark")
    token.save()
    base, client = f"/courses/{course.pk}", Client(headers={"Authorization": f"Bearer {secret}", "Host": "localhost"})
    client.force_login(teacher, PASSWORD_BACKEND)
    imports = {"import: all new": "A", "import: all changed": "B", "import: nothing changed": "B"}
    times = {name: milliseconds(partial(send, section), 1) for name, section in imports.items()}
    give_scores(course)
    paths = {
        "people page": f"{base}/people/",
        "invitations as CSV": f"{base}/invitations.csv",
        "gradebook page": f"{base}/gradebook/",
        "gradebook search": f"{base}/gradebook/?search=family+123",
        "export: CSV": f"/api/v1{base}/gradebook.csv",
        "export: XLSX": f"/api/v1{base}/gradebook.xlsx",
        "export: Canvas": f"/api/v1{base}/gradebook.csv?layout=canvas",
    }
    return times | {name: milliseconds(partial(get, path), 3) for name, path in paths.items()}


def main() -> None:
    from django.core.management import call_command

    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(LOSSQUIZ_DATA=folder, DATABASE_URL="", REDIS_URL="", LOSSQUIZ_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "lossquiz.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        measure(10)  # loads the code and the templates
        gc.freeze()  # as the web server does
        gc.set_threshold(20_000)
        small, large = map(measure, SIZES)
    print(f"Milliseconds of CPU with {SIZES[0]} and {SIZES[1]} students and {SETS} sets, and their ratio:")
    for name in small:
        print(f"{name:26}{small[name]:8.0f}{large[name]:8.0f}{large[name] / small[name]:7.1f}")


if __name__ == "__main__":
    main()
