"""Gives the people of an LMS their places in a course. They are known by `sub`, and never by email alone."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lossquiz.accounts.models import LMS_PREFIX, User
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Membership, Role
from lossquiz.courses.sections import Sections, are_one_section
from lossquiz.lti import outbox, roles
from lossquiz.lti.claims import Launch, LmsUser
from lossquiz.lti.models import Context, Person, Standing
from lossquiz.rosters.enrolment import follow_enrolment, follow_sections
from lossquiz.rosters.merging.services import merge_members


class Admissions:
    """One round of changes to a context's people."""

    def __init__(self, context: Context) -> None:
        self.context, self.enrolled, self.is_timing_changed = context, list[Person](), False
        self.moved: list[tuple[Membership, str]] = []  # to another section, each with the old one

    def admit(self, who: LmsUser, person: Person | None) -> Person:
        """Enrols or updates somebody from a launch or a roster.

        The LMS's word is taken when it changes, so a role or a drop that an instructor set here holds till then.
        """
        person = person or Person(context=self.context, sub=who.sub, role=Role.STUDENT, is_test=True, is_active=False)
        before = copy(person)
        if isinstance(who, Launch):
            roles.hear_launch(person, who.standing)
        elif who.roles:
            roles.hear_roster(person, who.standing)
        person.name, person.email = who.full_name or person.name, who.email or person.email
        person.is_active, person.details = True, person.details | who.details
        if person.member is None:
            person.lookalike = person.lookalike if person.is_learner else None
            if not person.pk and person.standing == Standing.LEARNER and not self._account_is_enrolled(person):
                signs = who.student_number, who.username, who.email, who.full_name
                person.lookalike = next(iter(self._lookalikes(*signs)), None)
            return self.enrol(person, None) if person.lookalike is None else _saved(person)
        changed = {name for name, value in vars(before).items() if name[0] != "_" and getattr(person, name) != value}
        if changed & {"name", "email"} and not person.is_matched:
            named = {name: value for name in ("name", "email") if (value := getattr(person, name))}
            User.objects.filter(pk=person.member.user_id).update(**named)
        place = _details_for(person.member, before.details, person.details)
        if changed & {"role", "is_learner", "is_test", "is_active"}:
            place |= self._new_place(
                person, before, before.launched_as if isinstance(who, Launch) else before.listed_as
            )
            self.enrolled.append(person)
        self._update(person.member, place)
        return _saved(person) if changed else person

    def enrol(self, person: Person, member: Membership | None) -> Person:
        member = member or self._own_member(person)
        place = {"role": person.role, "is_test": person.is_test, "dropped_at": None}
        self._update(member, place | _details_for(member, {}, person.details))
        person.member, person.lookalike = member, None
        self.enrolled.append(person)
        return _saved(person)

    def stand_in(self, teacher: Person) -> Person:
        """A pretend student for a teacher who has switched role, so that their own place stays as it is."""
        sub = _stand_in_sub(teacher)
        person = self.context.people.filter(sub=sub).first() or Person(
            context=self.context, sub=sub, name="Student view"
        )
        person.launched_as = Standing.GUEST if teacher.launched_as == Standing.GUEST else Standing.STAND_IN
        person.standing = person.launched_as
        return self.enrol(person, person.member)

    def _new_place(self, person: Person, before: Person, last_word: str) -> dict[str, Any]:
        """The changes to a membership that follow from a change in the LMS.

        The first word from the launches, or from the roster, is no change in the LMS, and undoes nothing.
        """
        member = person.member
        assert member is not None
        place: dict[str, Any] = {"is_test": person.is_test}
        if last_word or not before.is_active:
            place["dropped_at"] = None
        if person.role != before.role and (last_word or not before.is_active or member.role == before.role):
            if person.role == Role.STUDENT:  # so that no real work goes to the stand-in
                stand_in = self.context.people.filter(sub=_stand_in_sub(person))
                self.context.visits.filter(user__in=stand_in.values("member__user")).delete()
            if not (person.role == Role.ASSISTANT and _is_last_instructor(member)):
                place["role"] = person.role
        return place

    @cached_property
    def _sections(self) -> Sections:
        return Sections(Membership.objects.filter(course_id=self.context.course_id))

    def _update(self, member: Membership, values: dict[str, Any]) -> None:
        if section := values.get("section"):
            values = values | {"section": self._sections.named(section)}
        changed = {name for name, value in values.items() if getattr(member, name) != value}
        self.is_timing_changed |= member.pk is not None and bool(changed & {"role", "is_test", "dropped_at"})
        if member.pk and "section" in changed:
            self.moved.append((member, member.section))
        vars(member).update(values)
        member.save(update_fields=changed if member.pk else None)

    def tell_apart(self, person: Person) -> None:
        """Records that they are not their lookalike. They may yet be a namesake further down the roster."""
        alike = self._lookalikes(person.email, person.name)
        others = alike[alike.index(person.lookalike) + 1 :] if person.lookalike in alike else alike
        if others:
            person.lookalike = others[0]
            person.save(update_fields=["lookalike"])
        else:
            self.enrol(person, None)

    def drop(self, person: Person) -> None:
        """Drops somebody whom the roster no longer lists.

        Somebody who has only moved to another section stays, and so does the last instructor.
        """
        member = person.member
        if member and _is_last_instructor(member):
            return
        person.is_active, person.launched_as, person.listed_as = False, "", ""
        person.save(update_fields=["is_active", "launched_as", "listed_as"])
        if member and not member.lms_people.filter(is_active=True).exists():
            self.is_timing_changed |= bool(Membership.objects.filter(pk=member.pk).update(dropped_at=timezone.now()))

    def _accounts(self, person: Person) -> QuerySet[Person]:
        same = Person.objects.filter(sub=person.sub, context__site_id=self.context.site_id).exclude(member=None)
        return same.select_related("member__user")

    def _account_is_enrolled(self, person: Person) -> bool:
        return self._accounts(person).filter(context__course_id=self.context.course_id).exists()

    def _own_member(self, person: Person) -> Membership:
        course_id, known = self.context.course_id, list(self._accounts(person))
        for other in known:
            if other.member and other.member.course_id == course_id:  # in another section
                person.is_matched = other.is_matched
                return other.member
        user = next((other.member.user for other in known if other.member and _is_still_theirs(other)), None)
        if user is None:
            return Membership(course_id=course_id, user=_new_account(person))
        found = Membership.including_dropped.filter(course_id=course_id, user=user).first()
        return found or Membership(course_id=course_id, user=user)

    def _lookalikes(self, *signs: str) -> list[Membership]:
        return list(dict.fromkeys(each for sign in signs if sign for each in self._unclaimed[sign.casefold()]))

    @cached_property
    def _unclaimed(self) -> dict[str, list[Membership]]:
        """The course's students who have not come from this LMS, by each sign that might give them away."""
        students = Membership.including_dropped.filter(course_id=self.context.course_id, role=Role.STUDENT)
        unclaimed = students.exclude(lms_people__context__site_id=self.context.site_id)
        found = defaultdict(list)
        for each in unclaimed.select_related("user").order_by("pk"):
            for sign in each.user.name, each.login, each.user.email, each.listed_email, each.student_number:
                found[sign.casefold()].append(each)
        return found


@contextmanager
def admissions(context_id: int) -> Iterator[Admissions]:
    with transaction.atomic():
        changes = Admissions(Context.objects.select_for_update(no_key=True).get(pk=context_id))
        yield changes
        if changes.enrolled:
            outbox.open_cells(changes.context.links.all(), changes.enrolled)
        follow_sections(changes.context.course_id, changes.moved, None)
        if changes.is_timing_changed:
            follow_enrolment(changes.context.course_id)


def undecided(course_id: int) -> QuerySet[Person]:
    found = Person.objects.filter(context__course_id=course_id, member=None, is_active=True)
    return found.select_related("lookalike__user").order_by("name", "pk")


@transaction.atomic
def decide(user: User, course_id: int, person_ids: Iterable[int], *, is_same: bool) -> int:
    """Records whether each of these is the student whom they resemble, whose work and terms are then theirs."""
    membership(user, course_id, INSTRUCTORS)
    waiting = undecided(course_id).filter(pk__in=person_ids)
    context_ids = list(waiting.values_list("context_id", flat=True))
    if is_same:
        for person in waiting.select_related("context"):
            _merge_other_sections(user, person)
    for context_id in sorted(set(context_ids)):
        with admissions(context_id) as changes:
            for person in waiting.filter(context_id=context_id):
                if is_same:
                    person.is_matched = True
                    changes.enrol(person, _free_lookalike(person, changes.context))
                else:
                    changes.tell_apart(person)
    return len(context_ids)


def _merge_other_sections(user: User, person: Person) -> None:
    """Merges in any account that the person was given through another section of the course."""
    context, kept = person.context, _free_lookalike(person, person.context)
    own = Membership.including_dropped.filter(
        course_id=context.course_id, lms_people__sub=person.sub, lms_people__context__site_id=context.site_id
    )
    for other in own.exclude(pk=kept.pk).distinct():
        merge_members(user, context.course_id, kept.pk, other.pk)


def _free_lookalike(person: Person, context: Context) -> Membership:
    member = person.lookalike
    assert member is not None
    if member.is_staff or member.lms_people.filter(context__site_id=context.site_id).exclude(sub=person.sub).exists():
        raise Refusal(f"{member.user.name} is now staff, or is matched with somebody else. Nothing was changed.", 409)
    return member


def _details_for(member: Membership, old: dict[str, str], new: dict[str, str]) -> dict[str, Any]:
    """The LMS's details to put on a membership. A value that came from a roster file, or was typed here, stays."""
    changed = {name: value for name, value in new.items() if value != old.get(name)}
    if are_one_section(member.section, old.get("section", "")):  # it may have taken the course's spelling
        old = old | {"section": member.section}
    return {name: value for name, value in changed.items() if getattr(member, name) in ("", old.get(name))}


def _is_last_instructor(member: Membership) -> bool:
    instructors = Membership.objects.filter(course_id=member.course_id, role=Role.INSTRUCTOR)
    return member.is_instructor and not instructors.exclude(pk=member.pk).exists()


def _stand_in_sub(teacher: Person) -> str:
    return f"stand-in for {teacher.pk}"


def _is_still_theirs(person: Person) -> bool:
    """Whether the person's account may be used in another course.

    An instructor who made the match, or set the account's password, must gain nothing in another course.
    """
    member = person.member
    return member is not None and not person.is_matched and not member.user.has_usable_password()


def _new_account(person: Person) -> User:
    username = f"{LMS_PREFIX}{secrets.token_hex(6)}"
    name = person.name or f"LMS user {username[4:10]}"
    return User.objects.create(username=username, name=name, email=person.email, password=make_password(None))


def _saved(person: Person) -> Person:
    person.save()
    return person
