"""Finds a person's notices in how things stand now, so that none is stale and none tells what they may not see."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Max, Q
from django.template.defaultfilters import pluralize
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.classroom.coursework import Task, tasks_of
from lossquiz.assessment.corrections import reviews
from lossquiz.assessment.problemsets.models import Event, Topic
from lossquiz.core.ui.filters import when
from lossquiz.core.ui.links import site_path
from lossquiz.courses.models import Course, Membership
from lossquiz.courses.services import memberships_of
from lossquiz.lti.models import Score, State

SOON, NEWS_FOR = timedelta(days=2), timedelta(days=14)


class Notice(NamedTuple):
    key: str  # the same for as long as it is the same news
    kind: str
    course: Course
    text: str
    path: str
    at: datetime


def current_places(user: User) -> list[Membership]:
    return list(memberships_of(user).filter(course__archived_at=None))


def own_tasks(user: User, members: Sequence[Membership]) -> list[Task]:
    for member in members:
        member.user = user
    return tasks_of([member for member in members if not member.is_staff])


def notices_of(user: User) -> list[Notice]:
    members = current_places(user)
    return find(user, members, own_tasks(user, members))


def find(user: User, members: Sequence[Membership], tasks: Sequence[Task]) -> list[Notice]:
    """The notices in these places that the person has not dismissed, newest first."""
    current = [member for member in members if not member.course.is_archived]
    studied = {member.course_id for member in current if not member.is_staff}
    own = {task.set.pk: task for task in tasks if task.set.course_id in studied and not task.grade.excused}
    found = [notice for task in own.values() for notice in _timely(task)]
    if own:
        found += [*_changes(user, own), *_replies(user, own)]
    found += [notice for member in current if member.is_staff for notice in _for_staff(user, member)]
    dismissed = user.receipts.filter(is_dismissed=True, key__in=[each.key for each in found])
    gone = set(dismissed.values_list("key", flat=True))
    return sorted((each for each in found if each.key not in gone), key=lambda each: each.at, reverse=True)


def moments_of(task: Task) -> list[datetime]:
    """When time alone may bring a notice about the task."""
    terms = task.grade.terms
    opening = terms.opens_at or task.set.published_at
    return [each for each in (opening, terms.due_at and terms.due_at - SOON, terms.shown_at) if each]


def _timely(task: Task) -> Iterator[Notice]:
    terms, now = task.grade.terms, timezone.now()
    is_running = task.set.is_exam and task.has_begun  # its own clock is on the page
    if task.is_to_do and not is_running and terms.due_at and now < terms.due_at <= now + SOON:
        is_finished = task.grade.pending and not task.grade.withheld  # or may be, once it is marked
        if not is_finished:
            text = f"“{task.set.title}” is due {when(terms.due_at, task.set.course.time_zone)}."
            yield _about(task, "due", int(terms.due_at.timestamp()), text, terms.due_at - SOON)
    if terms.is_blind and task.has_begun and now - NEWS_FOR < terms.verdicts_at < now:
        yield _about(task, "results", 0, f"The results of “{task.set.title}” are out.", terms.verdicts_at)


def _changes(user: User, tasks: dict[int, Task]) -> Iterator[Notice]:
    """The latest change to each set's dates, and the latest mark in it."""
    events = Event.objects.filter(Q(student=user) | Q(student=None), problem_set__in=tasks, topic__in=Topic.values)
    recent = events.filter(at__gt=timezone.now() - NEWS_FOR).values_list("problem_set", "topic")
    for set_id, topic, event_id, at in recent.annotate(Max("pk"), Max("at")):
        task = tasks[set_id]
        if topic == Topic.DATES and not (task.grade.terms.is_over or (task.set.is_exam and task.has_begun)):
            yield _about(task, topic, event_id, f"The dates of “{task.set.title}” have changed. {_dates(task)}", at)
        elif topic == Topic.MARK and at > task.grade.terms.verdicts_at:  # an earlier one is part of the results
            yield _about(task, topic, event_id, f"The staff have marked your work in “{task.set.title}”.", at)


def _dates(task: Task) -> str:
    zone, opens_at, due_at = task.set.course.time_zone, task.grade.terms.opens_at, task.grade.terms.due_at
    opens = f"opens {when(opens_at, zone)} and " if opens_at and not task.is_open else ""
    return f"It {opens}{f'is due {when(due_at, zone)}' if due_at else 'has no deadline'}."


def _about(task: Task, kind: str, version: int, text: str, at: datetime) -> Notice:
    page = ("problem_set", task.set.pk) if task.is_open else ("course", task.set.course_id)
    return Notice(f"{kind}-{task.set.pk}-{version}", kind, task.set.course, text, site_path(*page), at)


def _replies(user: User, tasks: dict[int, Task]) -> Iterator[Notice]:
    for review in reviews.unread_replies(user, None):
        item = review.question.item
        if item.problem_set_id in tasks and review.replied_at:
            text = f"The staff have replied about “{item.title}” in {item.problem_set.title}."
            path = site_path("review", review.question_id, fragment="reviews")
            yield Notice(f"reply-{review.pk}", "reply", item.problem_set.course, text, path, review.replied_at)


def _for_staff(user: User, member: Membership) -> Iterator[Notice]:
    course = member.course
    waiting = reviews.open_reviews(user, course.pk)
    count, last, at = waiting.aggregate(n=Count("pk"), last=Max("pk"), at=Max("asked_at")).values()
    if count:
        text = f"{count} request{pluralize(count)} for review {pluralize(count, 'is,are')} waiting."
        yield Notice(f"reviews-{last}", "reviews", course, text, site_path("desk", course.pk), at)
    if member.is_instructor:
        refused = Score.objects.filter(link__context__course=course, state=State.FAILED)
        count, at = refused.aggregate(n=Count("pk"), at=Max("stamped_at")).values()
        if count:
            key = f"scores-{course.pk}-{at and at.date()}"  # so a broken column makes one message a day at most
            text = f"The LMS has refused {count} score{pluralize(count)}."
            yield Notice(key, "scores", course, text, site_path("lms", course.pk), at or timezone.now())
