"""What a roster would change in a course, and changing it."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.crypto import get_random_string

from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.core.sql import insert_all, update_all
from lossquiz.courses.access import governed_by, membership, taught_by
from lossquiz.courses.models import INSTRUCTORS, INVITED, LISTED, Membership, Role
from lossquiz.courses.sections import Sections
from lossquiz.courses.services import locked_course
from lossquiz.rosters.enrolment import follow_enrolment, follow_sections
from lossquiz.rosters.matching import Directory, Usernames, verified_accounts
from lossquiz.rosters.reading.columns import Meaning
from lossquiz.rosters.reading.people import Listed, Roster, Skipped

BATCH = 1000


class Outcome(StrEnum):
    NEW = "new"
    KNOWN = "from another course of yours"
    VERIFIED = "known from the campus sign-in"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    DROPPED = "still dropped"
    STAFF = "still staff"


@dataclass(frozen=True)
class Line:
    row: int
    listed_name: str
    outcome: Outcome
    member: Membership  # as it will be, and not yet saved


@dataclass(frozen=True)
class Plan:
    lines: list[Line]
    skipped: list[Skipped]
    missing: list[Membership]  # the course's students whom the roster does not list
    notes: list[str]

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(line.outcome for line in self.lines)

    @property
    def added(self) -> int:
        return len(self.members(Outcome.NEW, Outcome.KNOWN, Outcome.VERIFIED))

    def members(self, *outcomes: Outcome) -> list[Membership]:
        return [line.member for line in self.lines if line.outcome in outcomes]


def plan_import(user: User, course_id: int, roster: Roster) -> Plan:
    membership(user, course_id, INSTRUCTORS)
    everybody = Membership.including_dropped.select_related("user").order_by("-pk")
    current = {member.user_id: member for member in everybody.filter(course_id=course_id)}
    elsewhere = everybody.filter(course__in=taught_by(user), role=Role.STUDENT, is_test=False)
    here = Directory(current.values(), by_account_email=True)
    others = Directory(elsewhere.exclude(course_id=course_id), by_account_email=False)
    usernames, governed = Usernames(), set(governed_by(user).values_list("pk", flat=True))
    verified = verified_accounts(person.values.get(Meaning.EMAIL, "") for person in roster.people)
    lines: dict[str, Line] = {}
    sections = Sections(Membership.objects.filter(course_id=course_id))
    for person in roster.people:
        if section := person.values.get(Meaning.SECTION):
            person.values[Meaning.SECTION] = sections.named(section)
        found = here.find(person) or others.find(person)
        account = found.user if found else verified.get(person.values.get(Meaning.EMAIL, "").lower())
        if account and (member := current.get(account.pk)):
            outcome = _update(member, person, may_rename=member.user_id in governed)
        else:
            outcome = Outcome.KNOWN if found else Outcome.VERIFIED if account else Outcome.NEW
            account = account or _account(person, usernames.take(person.identifier))
            member = Membership(course_id=course_id, user=account, role=Role.STUDENT, **person.values)
        if earlier := lines.get(username := member.user.username):
            raise Refusal(f"Rows {earlier.row} and {person.row} both match {username}. Correct or delete one.")
        lines[username] = Line(person.row, person.name, outcome, member)
    students = (each for each in current.values() if not (each.is_staff or each.is_test or each.dropped_at))
    missing = [each for each in students if each.user.username not in lines]
    return Plan(list(lines.values()), roster.skipped, missing, roster.notes)


def import_roster(user: User, course_id: int, roster: Roster, *, drop_missing: bool = False) -> Plan:
    """Plans before the transaction, since on SQLite every answer waits for that, and again if people have changed."""
    basis, plan = _basis(user), plan_import(user, course_id, roster)
    try:
        with transaction.atomic():
            locked_course(user, course_id)
            if _basis(user) != basis:
                plan = plan_import(user, course_id, roster)
            sections = dict(Membership.objects.filter(course_id=course_id).values_list("pk", "section"))
            _save(plan)
            updated = [(each, sections[each.pk]) for each in plan.members(Outcome.UPDATED)]
            follow_sections(course_id, [(each, was) for each, was in updated if each.section != was], user)
            if drop_missing and plan.missing:
                Membership.objects.filter(pk__in=[each.pk for each in plan.missing]).update(dropped_at=timezone.now())
                follow_enrolment(course_id)
    except IntegrityError:
        raise Refusal("Somebody signed up or joined during the import. Send the roster again.", 409) from None
    return plan


def _basis(user: User) -> list[object]:
    """All that a plan depends on."""
    account = [f"user__{field}" for field in ("username", "name", "email", "password")]
    members = Membership.including_dropped.filter(course__in=taught_by(user)).order_by("pk")
    return [
        list(members.values_list("pk", "user", "role", "is_test", "dropped_at", *LISTED, *account)),
        set(governed_by(user).values_list("pk")),
        User.objects.aggregate(Max("pk")),
    ]


def _account(person: Listed, username: str) -> User:
    email, password = person.values.get(Meaning.EMAIL, ""), INVITED + get_random_string(12)
    return User(username=username, name=person.name or person.identifier[:150], email=email, password=password)


def _update(member: Membership, person: Listed, *, may_rename: bool) -> Outcome:
    """Applies a roster's line to a member. The account's name and address follow only until it is taken up."""
    if member.is_staff or member.dropped_at:
        return Outcome.DROPPED if member.dropped_at else Outcome.STAFF
    account, before = member.user, _details(member)
    for field, value in person.values.items():
        if field != Meaning.NUMBER or member.student_number.lstrip("0") != value:  # keep the zeros
            setattr(member, field, value)
    if may_rename and member.is_invited:
        account.name, account.email = person.name or account.name, member.listed_email or account.email
    return Outcome.UNCHANGED if _details(member) == before else Outcome.UPDATED


def _details(member: Membership) -> list[str]:
    return [member.user.name, member.user.email, *(getattr(member, field) for field in LISTED)]


def _save(plan: Plan) -> None:
    """Writes the plan in bulk, since on SQLite every answer waits for it."""
    new, updated = plan.members(Outcome.NEW), plan.members(Outcome.UPDATED)
    insert_all([member.user for member in new])
    for start in range(0, len(new), BATCH):
        batch = {member.user.username: member for member in new[start : start + BATCH]}
        for username, id in User.objects.filter(username__in=batch).values_list("username", "pk"):
            account = batch[username].user
            account.pk, batch[username].user = id, account
    insert_all(plan.members(Outcome.NEW, Outcome.KNOWN, Outcome.VERIFIED))
    update_all(updated, LISTED)
    update_all([member.user for member in updated if member.is_invited], ["name", "email"])
