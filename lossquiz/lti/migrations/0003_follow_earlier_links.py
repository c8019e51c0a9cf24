"""Fills in what 0.1.0 did not record, and settles the columns that it let two problem sets share."""

from collections import defaultdict
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.db import migrations
from django.db.models import F, Max


def column_key(url: str) -> str:
    parts = urlsplit(url)
    query = sorted(pair for pair in parse_qsl(parts.query) if pair[0] != "type_id")
    return sha256(repr((parts.netloc.lower(), parts.path.rstrip("/"), query)).encode()).hexdigest()


def total_of(problem_set: Any) -> float:
    items = problem_set.items.order_by("position")
    worths = [0 if item.dropped and problem_set.draw is None else item.points for item in items]
    return float(sum(worths[: problem_set.draw]))


def note_links(apps: Any, _: Any) -> None:
    for kind in "Link", "Choice":
        rows = apps.get_model("lti", kind).objects.exclude(problem_set=None)
        apps.get_model("problemsets", "ProblemSet").objects.filter(pk__in=rows.values("problem_set")).update(
            is_linked=True
        )
        for row in list(rows.select_related("problem_set")):
            total = total_of(row.problem_set)
            rows.filter(pk=row.pk).update(total=total)
            if kind == "Link" and not total.is_integer():  # these were stored as they were sent, times 100
                scaled = row.scores.filter(out_of=round(total * 100))
                scaled.update(points=F("points") / 100, out_of=total)


def settle_columns(apps: Any, _: Any) -> None:
    """The problem set that was answered last keeps a column. With no answers, the first link does."""
    links = apps.get_model("lti", "Link").objects
    work = apps.get_model("grading", "Submission").objects.filter(
        question__purpose="graded", question__assignment__member__is_test=False
    )

    def last_answered(link: Any) -> float:
        at = work.filter(question__item__problem_set=link.problem_set_id).aggregate(at=Max("arrived_at"))["at"]
        return at.timestamp() if at else 0

    sharing = defaultdict(list)
    for link in links.exclude(column_url="").exclude(problem_set=None).select_related("context").order_by("pk"):
        sharing[column_key(link.column_url)].append(link)
    for key, rivals in sharing.items():
        kept = max(rivals, key=last_answered) if len(rivals) > 1 else rivals[0]
        links.filter(pk=kept.pk).update(column_key=key)
        for other in rivals:
            if other is not kept:
                restore_scores(apps, kept, other)


def restore_scores(apps: Any, kept: Any, other: Any) -> None:
    """Earned scores that the other problem set replaced with 0 are sent again."""
    zeros = dict(other.scores.filter(points=0).exclude(stamped_at=None).values_list("person__sub", "stamped_at"))
    for score in list(kept.scores.filter(points__gt=0).exclude(stamped_at=None).select_related("person")):
        if zeros.get(score.person.sub, score.stamped_at) > score.stamped_at:
            kept.scores.filter(pk=score.pk).update(is_confirmed=False)
            apps.get_model("lti", "ScoreJob").objects.create(score=score, site_id=kept.context.site_id)


def note_words(apps: Any, _: Any) -> None:
    """Staff who have launched were staff in a launch. A course that the LMS made in UTC is asked for its zone."""
    staff = apps.get_model("lti", "Person").objects.filter(is_active=True, launched_at__year__gt=2000)
    staff.exclude(role="student").update(launched_as=F("role"))
    contexts = apps.get_model("lti", "Context").objects
    contexts.filter(course__time_zone="UTC", course__join_code=None).update(assumed_zone="UTC")


class Migration(migrations.Migration):
    dependencies = [("lti", "0002_one_writer_a_column"), ("problemsets", "0003_linked"), ("grading", "0001_initial")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop) for step in (note_links, settle_columns, note_words)
    ]
