"""Brings subscribers' next look forward when staff or students do something that may be news to them."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from lossquiz.assessment.corrections.models import Review
from lossquiz.assessment.problemsets.models import Event, ProblemSet, Question
from lossquiz.courses.models import STAFF
from lossquiz.notices.models import Subscription

SETTLING = timedelta(seconds=15)  # so that a few changes in a row make one message


def after_saving(instance: Event | ProblemSet | Review, **_: Any) -> None:
    if not settings.SENDS_EMAIL:
        return
    whom: dict[str, Any]
    match instance:
        case Event(student_id=int(id)) | Review(replied_at=datetime(), question=Question(student_id=id)):
            whom = {"user": id}
        case Review():
            course_id = instance.question.item.problem_set.course_id
            whom = {"user__memberships__course": course_id, "user__memberships__role__in": STAFF}
        case Event(problem_set=problem_set) | (ProblemSet() as problem_set):
            whom = {"user__memberships__course": problem_set.course_id}
    transaction.on_commit(lambda: _wake(whom), robust=True)


def _wake(whom: dict[str, Any]) -> None:
    soon = timezone.now() + SETTLING
    Subscription.objects.filter(leased_until__gt=soon, **whom).update(leased_until=soon)
