"""Narrowing a course's list of people."""

from django.db.models import QuerySet

from lossquiz.accounts.searching import matching_ids
from lossquiz.courses.models import Membership

SEARCHED = ("user__name", "user__username", "user__email", "login", "student_number")


def matching(members: QuerySet[Membership], search: str = "", section: str = "") -> QuerySet[Membership]:
    if section:
        members = members.filter(section=section)
    return members.filter(pk__in=matching_ids(members, SEARCHED, search)) if search.strip() else members


def sections(course_id: int) -> list[str]:
    named = Membership.objects.filter(course_id=course_id).exclude(section="")
    return list(named.order_by("section").values_list("section", flat=True).distinct())
