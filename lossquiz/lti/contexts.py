"""Which course here a course in an LMS stands for."""

from contextlib import suppress
from datetime import timedelta
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

from django.core import signing
from django.db import IntegrityError, transaction

from lossquiz.accounts.models import User
from lossquiz.assessment.building.course_settings import update_course
from lossquiz.assessment.grading.models import Submission
from lossquiz.assessment.problemsets.models import Purpose
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.forms import time_zones
from lossquiz.courses.models import INSTRUCTORS, Course, Membership, Role
from lossquiz.lti import people, roster
from lossquiz.lti.claims import Launch
from lossquiz.lti.models import Context, Platform, Standing, Visit

CODE_LASTS = timedelta(hours=1)
_SALT = "lossquiz.lti.tie"


def context_of(platform: Platform, launch: Launch) -> Context:
    if launch.context is None:  # a legal launch, so the page explains and reports no error
        raise Refusal("This link is not in a course, as the launch has no context. Open LossQuiz from a course.", 200)
    identity: dict[str, Any] = {"site_id": platform.site_id, "lms_id": launch.context.id}
    if context := _recognised(list(Context.objects.filter(**identity).order_by("pk")), launch):
        if launch.school and not context.school:
            Context.objects.filter(pk=context.pk).update(school=launch.school)
        return context
    identity["deployment_id"] = launch.deployment_id
    title, given = launch.context.title or launch.context.label or "Untitled course", launch.custom.time_zone
    zone = given if given in dict(time_zones()) else "UTC"  # Moodle's default is "99"
    assumed = "" if zone == given and launch.standing == Standing.INSTRUCTOR else zone
    with suppress(IntegrityError), transaction.atomic():  # a whole class may arrive at once
        course = Course.objects.create(title=title, time_zone=zone, join_code=None)
        Context.objects.create(**identity, school=launch.school, title=title, course=course, assumed_zone=assumed)
    return Context.objects.get(**identity)


def _recognised(namesakes: list[Context], launch: Launch) -> Context | None:
    """Finds a context that is known under another deployment.

    Reinstalling the tool changes the deployment, and leaves the course with its links and columns.
    """
    own = [each for each in namesakes if each.deployment_id == launch.deployment_id]
    same = own + [each for each in namesakes if each not in own and not _is_at_another_school(each, launch)]
    if len(same) > 1:  # 0.1.0 made a second course at a reinstall, which gives way while it is empty
        return next((each for each in same if _has_work(each)), same[0])
    return next(iter(same), None)


def _is_at_another_school(context: Context, launch: Launch) -> bool:
    """Whether a context with the same id is another school's.

    One client id may serve several, and they may number their courses alike.
    """
    if context.school and launch.school:
        return context.school != launch.school
    known = _hosts(context.roster_url, *chain(*context.links.values_list("column_url", "columns_url")))
    given = _hosts(launch.roster.context_memberships_url, launch.columns.lineitem, launch.columns.lineitems)
    return bool(known and given) and known.isdisjoint(given)


def _hosts(*urls: str) -> set[str]:
    return {urlsplit(url).netloc.lower() for url in urls if url}


def _has_work(context: Context) -> bool:
    learners = context.people.filter(is_learner=True, is_test=False).exclude(member=None).values("member")
    work = Submission.objects.filter(question__purpose=Purpose.GRADED, question__assignment__member__in=learners)
    return work.exists()


def lacks_time_zone(course: Course) -> bool:
    return course.lms_contexts.filter(assumed_zone=course.time_zone).exists()


@transaction.atomic
def set_time_zone(user: User, course_id: int, zone: str) -> None:
    update_course(user, course_id, time_zone=zone)
    Context.objects.filter(course_id=course_id).update(assumed_zone="")


def tie_code(user: User, course_id: int) -> str:
    return signing.dumps(membership(user, course_id, INSTRUCTORS).pk, salt=_SALT)


def tie(visit: Visit, code: str) -> Course:
    """Moves the visit's context to the course that the code is from, and its instructor to the code's account."""
    own, there = membership(visit.user, visit.context.course_id, INSTRUCTORS), _maker_of(code)
    if there.course_id == own.course_id:
        raise Refusal("That code is from this very course. Take it from the course that you want to use instead.")
    with people.admissions(visit.context_id) as changes:
        context = changes.context
        if _has_work(context):
            raise Refusal("Students have already answered questions here, and their work would be left behind.", 409)
        context.people.exclude(member=own).delete()
        context.people.update(member=there, is_matched=True)
        context.links.update(problem_set=None, page="", named="")
        context.visits.exclude(pk=visit.pk).delete()
        context.visits.update(user=there.user_id)
        context.course, context.assumed_zone = there.course, ""
        context.save(update_fields=["course", "assumed_zone"])
        roster.ask(context)
    return there.course


def _maker_of(code: str) -> Membership:
    with suppress(signing.BadSignature, Membership.DoesNotExist):
        return Membership.objects.get(
            pk=signing.loads(code.strip(), salt=_SALT, max_age=CODE_LASTS), role=Role.INSTRUCTOR
        )
    raise Refusal("That code is mistyped, or is more than an hour old.")
