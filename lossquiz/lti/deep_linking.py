"""An instructor's choice of what to link to, and the Deep Linking reply that tells the LMS."""

import json
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from exercises.ready_sets import ready_sets
from lossquiz.assessment.building import services
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.assessment.problemsets.terms import ALWAYS, NEVER
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.links import public_url
from lossquiz.courses.access import membership
from lossquiz.courses.models import EVERYONE, INSTRUCTORS, STAFF, Membership, Role
from lossquiz.lti import keys, links, pages, people
from lossquiz.lti.claims import CLAIM, DEEP_LINKING
from lossquiz.lti.models import Link, Visit


class Picked(NamedTuple):
    title: str
    problem_set: ProblemSet | None = None
    page: str = ""


def chooser(visit: Visit) -> Membership:
    """The member who is choosing, if they may. A designer may link what is there, and is no more staff for that."""
    roles = INSTRUCTORS if visit.link else EVERYONE if visit.picking.get("by_designer") else STAFF
    return membership(visit.user, visit.context.course_id, roles)


def on_offer(member: Membership) -> QuerySet[ProblemSet]:
    return member.course.problem_sets.prefetch_related("items")


def outsiders(course_id: int) -> int:
    """How many students the LMS can hide nothing from, as it does not know them."""
    students = Membership.objects.filter(course_id=course_id, role=Role.STUDENT, lms_people=None)
    return students.exclude(pk__in=people.undecided(course_id).values("lookalike")).count()


@transaction.atomic
def reply(visit: Visit, names: Sequence[str], *, publish: bool) -> str:
    """The signed message that the browser takes back. With no names it says that nothing was chosen."""
    asked, platform = visit.picking, visit.deployment.platform
    if len(names) > 1 and not asked["accept_multiple"]:
        raise Refusal("The LMS takes only one choice here.")
    claims = {
        "iss": platform.client_id,
        "sub": platform.client_id,  # Blackboard requires it
        "aud": platform.issuer,
        "nonce": secrets.token_hex(16),
        f"{CLAIM}/message_type": "LtiDeepLinkingResponse",
        f"{CLAIM}/version": "1.3.0",
        f"{CLAIM}/deployment_id": visit.deployment.lms_id,
        f"{DEEP_LINKING}/content_items": [_item(visit, each) for each in _picked(visit, names, publish)],
    }
    return keys.sign(claims | ({f"{DEEP_LINKING}/data": json.loads(asked["data"])} if asked["data"] else {}))


def choose(visit: Visit, link: Link, name: str, *, publish: bool) -> None:
    """Sets what a link opens, where the LMS made it without asking us."""
    with people.admissions(link.context_id):
        (picked,) = _picked(visit, [name], publish)
        links.point(link, picked.problem_set, picked.page)
        Visit.objects.filter(link=link).update(is_choosing=False)


def _picked(visit: Visit, names: Sequence[str], publish: bool) -> list[Picked]:
    """Reads what was chosen. A name is a problem set's id, a ready set's, or a page's path."""
    user, course_id = visit.user, visit.context.course_id
    member, titles, found = chooser(visit), pages.titles(course_id), []
    own = {str(each.pk): each for each in on_offer(member)}
    for name in dict.fromkeys(names):
        if name in titles:
            found.append(Picked(titles[name], page=name))
        elif name in own or name in ready_sets():
            problem_set = own.get(name) or services.adopt(user, course_id, name)
            if publish and not problem_set.published_at:
                services.publish(user, problem_set.pk)
            found.append(Picked(problem_set.title, problem_set))
        else:
            raise Refusal("One of those is no longer here. Choose again.")
    return found


def _item(visit: Visit, picked: Picked) -> dict[str, Any]:
    """One content item of the reply. It has no nulls, which Open edX cannot take, and flat custom text, for Moodle."""
    problem_set = picked.problem_set
    named = links.code_for(visit.context, problem_set) if problem_set else picked.page
    item: dict[str, Any] = {"type": "ltiResourceLink", "title": picked.title, "url": public_url("lti_launch")}
    item["custom"] = {"lossquiz": named}
    if problem_set is None:
        return item
    if problem_set.is_graded and (points := problem_set.points) and visit.picking["accept_lineitem"]:
        most = int(points) if points == int(points) else float(points)
        item["lineItem"] = {"label": picked.title, "scoreMaximum": most, "resourceId": named}
    own = problem_set.assignments.exclude(opens_at=None).values_list("opens_at", flat=True)
    opens_at = min(each or ALWAYS for each in (*own, *(window.opens_at for window in problem_set.windows)))
    due_at = max(window.due_at or NEVER for window in problem_set.windows)
    if opens_at != ALWAYS:
        item["available"] = {"startDateTime": opens_at.isoformat()}
    if due_at != NEVER:  # not the end of `available`, which would lock out whoever has an extension
        item["submission"] = {"endDateTime": due_at.isoformat()}
    return item
