"""Who may export or erase whose data."""

import json

from django.core.exceptions import PermissionDenied
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.courses.files import download
from lossquiz.courses.models import STAFF, Membership
from lossquiz.courses.services import locked_course, managed_member
from lossquiz.rosters import belongings
from lossquiz.rosters.enrolment import follow_enrolment
from lossquiz.rosters.holding import hold, undisturbed
from lossquiz.rosters.personal_data import personal_data


def export_own(user: User) -> HttpResponse:
    return _file(user, user.confined_to)


def export_member(user: User, course_id: int, member_id: int) -> HttpResponse:
    return _file(managed_member(user, course_id, member_id).user, course_id)


def export_account(user: User, account_id: int) -> HttpResponse:
    return _file(account_for(user, account_id), None)


def account_for(user: User, account_id: int) -> User:
    if not user.is_admin:
        raise PermissionDenied("Only administrators manage accounts.")
    return get_object_or_404(User, pk=account_id)


@undisturbed
def erase_member(user: User, course_id: int, member_id: int, confirmation: str) -> None:
    """Erases a student's data in a course, and the account too if a roster or an LMS made it and nothing uses it."""
    locked_course(user, course_id)
    member = managed_member(user, course_id, member_id)
    person = member.user
    _confirm(person, confirmation)
    if member.is_staff:
        raise Refusal("Only a student's data can be erased. Change their role first.")
    hold(person, course_id)
    belongings.erase(person, course_id)
    belongings.erase_if_spare(person)
    follow_enrolment(course_id)


@undisturbed
def erase_account(user: User, account_id: int, confirmation: str) -> None:
    person = account_for(user, account_id)
    _confirm(person, confirmation)
    hold(person)
    if person.is_admin or person.memberships.filter(role__in=STAFF).exists():
        raise Refusal(f"{person.name} is an administrator or on a course's staff. Take that role away first.")
    courses = list(Membership.objects.filter(user=person).values_list("course_id", flat=True))
    belongings.erase_account(person)
    for course_id in courses:
        follow_enrolment(course_id)


def _confirm(person: User, confirmation: str) -> None:
    if confirmation.strip().lower() != person.username.lower():
        raise Refusal(f"Erasing cannot be undone. To confirm it, give the username: {person.username}")


def _file(person: User, course_id: int | None) -> HttpResponse:
    text = json.dumps(personal_data(person, course_id), cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return download(text, "application/json", f"{person.name} data", "json")
