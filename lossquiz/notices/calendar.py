"""A person's own deadlines, as an iCalendar feed."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from icalendar import Calendar, Event

from lossquiz.accounts.models import User
from lossquiz.assessment.classroom.coursework import Task, tasks_of
from lossquiz.core.ui.links import public_url
from lossquiz.notices.finding import current_places


def calendar_of(user: User) -> bytes:
    calendar = Calendar.new(name="LossQuiz", prodid="-//LossQuiz//Deadlines//EN", uid=_uid(f"feed-{user.pk}"))
    calendar.add("refresh-interval", timedelta(hours=1), {"value": "DURATION"})
    for task in tasks_of(current_places(user)):
        if task.set.published_at and task.grade.terms.due_at and not task.grade.excused:
            calendar.add_component(_event(user, task))
    return bytes(calendar.to_ical())


def _event(user: User, task: Task) -> Event:
    """An exam takes up its window, and other work the moment at which it is due."""
    problem_set, opens_at, due_at = task.set, task.grade.terms.opens_at, task.grade.terms.due_at
    is_sitting = problem_set.is_exam and opens_at and due_at and opens_at < due_at
    return Event.new(
        uid=_uid(f"{problem_set.pk}-{user.pk}"),
        stamp=timezone.now(),
        summary=f"{problem_set.title}{'' if is_sitting else ' due'} ({problem_set.course.title})",
        start=opens_at if is_sitting else due_at,
        end=due_at if is_sitting else None,
        url=public_url("problem_set", problem_set.pk),
    )


def _uid(name: str) -> str:
    return f"{name}@{urlsplit(settings.PUBLIC_URL).hostname}"
