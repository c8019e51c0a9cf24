"""Which course here a course in an LMS stands for."""

from contextlib import suppress
from datetime import timedelta
from zoneinfo import available_timezones

from django.core import signing
from django.db import IntegrityError, transaction

from lossquiz.accounts.models import User
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Course, Membership, Role
from lossquiz.grading.models import Submission
from lossquiz.lti import people, roster
from lossquiz.lti.claims import Launch
from lossquiz.lti.models import Context, Platform, Visit
from lossquiz.problemsets.models import Purpose
from lossquiz.refusal import Refusal

CODE_LASTS = timedelta(hours=1)
_SALT = "lossquiz.lti.tie"


def context_of(platform: Platform, launch: Launch) -> Context:
    if launch.context is None:  # a legal launch, so the page explains and reports no error
        raise Refusal("This link is not in a course, as the launch has no context. Open LossQuiz from a course.", 200)
    identity = {"site_id": platform.site_id, "deployment_id": launch.deployment_id, "lms_id": launch.context.id}
    if context := Context.objects.filter(**identity).first():
        return context
    title, zone = launch.context.title or launch.context.label or "Untitled course", launch.custom.time_zone
    zone = zone if zone and zone in available_timezones() else "UTC"
    with suppress(IntegrityError), transaction.atomic():  # a whole class may arrive at once
        course = Course.objects.create(title=title, time_zone=zone, join_code=None)
        Context.objects.create(**identity, title=title, course=course)
    return Context.objects.get(**identity)


def tie_code(user: User, course_id: int) -> str:
    return signing.dumps(membership(user, course_id, INSTRUCTORS).pk, salt=_SALT)


def tie(visit: Visit, code: str) -> Course:
    """Moves the visit's context to the course that the code is from, and its instructor to the code's account."""
    own, there = membership(visit.user, visit.context.course_id, INSTRUCTORS), _maker_of(code)
    if there.course_id == own.course_id:
        raise Refusal("That code is from this very course. Take it from the course that you want to use instead.")
    with people.seating(visit.context_id) as seats:
        context, work = seats.context, Submission.objects.filter(question__purpose=Purpose.GRADED)
        learners = context.people.filter(is_learner=True, is_test=False).exclude(member=None).values("member")
        if work.filter(question__assignment__member__in=learners).exists():
            raise Refusal("Students have already answered questions here, and their work would be left behind.", 409)
        context.people.exclude(member=own).delete()
        context.people.update(member=there, is_matched=True)
        context.links.update(problem_set=None, page="", named="")
        context.visits.exclude(pk=visit.pk).delete()
        context.visits.update(user=there.user_id)
        context.course = there.course
        context.save(update_fields=["course"])
        roster.ask(context)
    return there.course


def _maker_of(code: str) -> Membership:
    with suppress(signing.BadSignature, Membership.DoesNotExist):
        return Membership.objects.get(
            pk=signing.loads(code.strip(), salt=_SALT, max_age=CODE_LASTS), role=Role.INSTRUCTOR
        )
    raise Refusal("That code is mistyped, or is more than an hour old.")
