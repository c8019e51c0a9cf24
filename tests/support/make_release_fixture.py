"""Makes tests/system/releases/<version>.gz: a backup with a row in every table, for later releases to restore.

Run `python -m tests.support.make_release_fixture` once for each release, and never again for that release.
"""

import os
import tempfile
from decimal import Decimal
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

from django.apps import apps
from django.utils import timezone

from lossquiz.ops.server.startup import prepare
from tests.support.servers import SETTINGS

RELEASES = Path(__file__).parents[1] / "system" / "releases"
STUDENT = {"username": "ada", "password": "a long enough password", "token": "lq_of_the_release_fixture"}
UNDOING = "delete", "erase", "forget", "logout", "remove", "revoke", "void", "withdraw"


def use_the_site():
    """As far as the access rules' requests take it, so that most rows are real ones."""
    from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
    from lossquiz.assessment.problemsets.issuing import issue
    from lossquiz.courses.services import create_course
    from tests.service.conftest import Person
    from tests.support.routes import RULES, routes_of

    teacher = Person("teacher", can_teach=True, is_admin=True)
    course = create_course(teacher.user, "Risk “∑” 🎓", "Europe/Berlin")
    student, assistant = Person("ada", course).with_password(), Person("assistant", course, "assistant")
    people = {"instructor": teacher, "student": student, "assistant": assistant, "classmate": Person("ben", course)}
    for rules in RULES:
        homework = create_problem_set(teacher.user, course.pk, [ItemSpec("best-slope", Decimal("7.25"))], title="Set")
        publish(teacher.user, homework.pk)
        homework.refresh_from_db()
        question = issue(homework, student.user.pk, "graded").get()
        world = SimpleNamespace(people=people, course=course, homework=homework, question=question)
        for route in routes_of(rules, world):
            adds = route.method in ("POST", "PUT") and not any(word in route.path for word in UNDOING)
            if adds and (allowed := sorted(route.allowed & people.keys())):
                route.ask(people[allowed[-1]])
    student.user.tokens.update(digest=sha256(STUDENT["token"].encode()).hexdigest())


def any_row(model):
    """A table that is still empty gets one made-up row."""
    fields = [field for field in model._meta.fields if not (field.has_default() or field.auto_created)]
    return model._base_manager.last() or model._base_manager.create(**{each.name: any_value(each) for each in fields})


def any_value(field):
    if field.is_relation:
        return None if field.null else any_row(field.related_model)
    if field.choices:
        return field.choices[0][0]
    by_kind = {"DateTime": timezone.now(), "JSON": {}, "Binary": b"\0\xff", "GenericIPAddress": "::1", "Float": 0.1}
    return by_kind.get(field.get_internal_type().removesuffix("Field"), 1)


def main():
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(LOSSQUIZ_DATA=folder, LOSSQUIZ_HOSTS="testserver")
        prepare()
        from lossquiz.lti.keys import published
        from lossquiz.lti.models import Site
        from lossquiz.ops.server.backup.saving import save_as

        use_the_site()
        published()
        made_up = [model for model in apps.get_models(include_auto_created=True) if not model._base_manager.exists()]
        for model in made_up:
            any_row(model)
        Site.objects.update(busy_until=timezone.now().replace(2200, 1, 1))  # so that no copy ever calls an LMS
        path = RELEASES / f"{version('lossquiz')}.gz"
        print(f"{path.name} has {save_as(path)} rows. Made up: {', '.join(model.__name__ for model in made_up)}")


if __name__ == "__main__":
    main()
