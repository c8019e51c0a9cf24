"""Merging two members of a course, and showing first what that would do."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from django.db import transaction

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.previews import once_marked
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.grading.totals import Grade, grades
from lossquiz.assessment.problemsets import history
from lossquiz.assessment.problemsets.dates import keep_section
from lossquiz.assessment.problemsets.exam_ends import fix_ends
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import LISTED, Membership, Role
from lossquiz.courses.services import locked_course, managed_member
from lossquiz.rosters import belongings
from lossquiz.rosters.enrolment import follow_enrolment, follow_sections, follow_time_factor
from lossquiz.rosters.holding import hold, undisturbed
from lossquiz.rosters.merging import coursework, rows

Choices = Mapping[int, int]  # for a problem set's id, that of the member whose work counts


@dataclass(frozen=True)
class Side:
    """One account's part in one problem set."""

    member: Membership
    assignment: Assignment | None
    has_work: bool
    before: Grade
    after: Grade  # the merged person's, if this work counts wherever there is a choice


@dataclass(frozen=True)
class Line:
    problem_set: ProblemSet
    kept: Side
    other: Side

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.kept, self.other

    @property
    def needs_choice(self) -> bool:
        return self.kept.has_work and self.other.has_work

    @property
    def suggested(self) -> Side:
        """The side whose work should count: an exam's first sitting, or the better homework."""
        if self.problem_set.is_exam:
            begun = [(at, side) for side in self.sides if (at := side.assignment and side.assignment.started_at)]
            if begun:
                return min(begun, key=lambda pair: pair[0])[1]
        return max(self.sides, key=lambda side: side.after.points or Fraction(0))


@dataclass(frozen=True)
class Preview:
    kept: Membership
    other: Membership
    closes_account: bool
    lines: list[Line]


@undisturbed
def merge_members(user: User, course_id: int, kept_id: int, other_id: int, counts: Choices | None = None) -> Membership:
    """Merges the other member into the kept one. Where both have work on a set, `counts` must say whose counts."""
    return merge(*_held_pair(user, course_id, kept_id, other_id), by=user, counts=counts or {})


@undisturbed
def preview(user: User, course_id: int, kept_id: int, other_id: int) -> Preview:
    """What a merge would do, found by merging and rolling back."""
    kept, other = _held_pair(user, course_id, kept_id, other_id)
    sets = list(_published(course_id))
    before, sides = grades(sets, [kept, other]), []
    for member in kept, other:
        with transaction.atomic():
            merged = merge(kept, other, by=user, counts=dict.fromkeys(_contested(kept, other), member.pk))
            found = grades(_published(course_id), [merged])
            after = {id: once_marked(grade, id, merged) for (_, id), grade in found.items()}
            transaction.set_rollback(True)
        own = _assignments(member)
        sides.append(
            [
                Side(member, own.get(id), _has_work(own.get(id)), before[member.user_id, id], after[id])
                for id in (each.pk for each in sets)
            ]
        )
    return Preview(kept, other, _closes_account(other), list(map(Line, sets, *sides)))


def merge(kept: Membership, other: Membership, *, by: User, counts: Choices) -> Membership:
    """Gives `kept` all that `other` has in the course. The caller has checked rights, and has a `hold` on both."""
    kept, other = (Membership.including_dropped.select_related("user").get(pk=each.pk) for each in (kept, other))
    _require_mergeable(kept, other)
    _require_choices(kept, other, counts)
    closing = _closes_account(other)
    for member in kept, other:  # a higher time factor must not open a finished exam again
        fix_ends(own := _assignments(member).values())
        for assignment in own:
            keep_section(assignment, member.section, kept.section or other.section)
        Assignment.objects.bulk_update(own, ["ended_at", "section"])
    section = kept.section
    _combine_places(kept, other)
    merged = _combine_coursework(kept, other, by, counts)
    kept.save()
    other.lms_people.update(is_matched=True)  # an account that an instructor chose must open nothing in another course
    rows.move(other, kept, closing=closing)
    if closing:
        belongings.erase_account(other.user)
    else:
        belongings.erase(other.user, other.course_id)
    if not Membership.objects.filter(course_id=kept.course_id, role=Role.INSTRUCTOR).exists():
        raise Refusal("A course needs an instructor. Keep the instructor's account instead.")
    follow_time_factor(kept, kept.time_factor, by)
    follow_sections(kept.course_id, [(kept, section)] * (kept.section != section), by)
    for assignment in Assignment.objects.filter(pk__in=merged).select_related("problem_set__course", "member"):
        follow_terms(assignment.problem_set, assignment)
    follow_enrolment(kept.course_id)
    return kept


def _held_pair(user: User, course_id: int, kept_id: int, other_id: int) -> tuple[Membership, Membership]:
    locked_course(user, course_id)
    kept, other = (managed_member(user, course_id, id) for id in (kept_id, other_id))
    hold(other.user, course_id, along_with=kept.user)
    return kept, other


def _require_mergeable(kept: Membership, other: Membership) -> None:
    if kept.pk == other.pk:
        raise Refusal("Choose two different accounts.")
    if kept.is_test != other.is_test:
        raise Refusal("An LMS's test student is nobody, so it cannot be merged with a person.")
    is_unused = kept.is_invited or not kept.user.is_active
    is_unused |= other.user.identities.exists() and not kept.user.can_sign_in
    if other.user.can_sign_in and other.user.is_active and is_unused:
        raise Refusal(f"Nobody signs in as {kept.user.username}. Keep {other.user.username}, which is in use.")


def _require_choices(kept: Membership, other: Membership, counts: Choices) -> None:
    contested = _contested(kept, other)
    if open_ids := [id for id in contested if counts.get(id) not in (kept.pk, other.pk)]:
        titles = ", ".join(f"“{each.title}”" for each in ProblemSet.objects.filter(pk__in=open_ids))
        raise Refusal(f"Both accounts have work on {titles}. An instructor must say whose counts.", 409)
    if spare := set(counts) - set(contested):
        raise Refusal(f"The accounts do not both have work on problem set {min(spare)}, so there is no choice.", 409)


def _combine_coursework(kept: Membership, other: Membership, by: User, counts: Choices) -> list[int]:
    """Merges the two members' assignments, and gives the ids of those that have changed."""
    own, merged = _assignments(kept), []
    for id, theirs in _assignments(other).items():
        mine, problem_set = own.get(id), theirs.problem_set
        is_theirs = counts[id] == other.pk if id in counts else coursework.claim(theirs) > coursework.claim(mine)
        stands, yields = (theirs, mine) if is_theirs or mine is None else (mine, theirs)
        said, before = [f"Merged the account {other.user.username} into {kept.user.username}."], _exceptions(stands)
        if id in counts:
            said.append(f"Both had work. That of {stands.member.user.username} counts, and the other is set aside.")
        coursework.combine(stands, yields, kept)
        if changed := history.differences(before, _exceptions(stands), problem_set.course.time_zone):
            said.append(f"Changed {'; '.join(changed)}.")
        history.record(problem_set, by, " ".join(said), kept.user_id)
        merged.append(stands.pk)
    return merged


def _exceptions(assignment: Assignment) -> dict[str, object]:
    granted = {name: getattr(assignment, name) for name in (*coursework.GRANTED, "opens_at", "due_at")}
    is_timed = assignment.problem_set.is_exam and not (assignment.started_at and assignment.terms_for().is_closed)
    return granted | {"time_factor": assignment.member.time_factor if is_timed else None}


def _combine_places(kept: Membership, other: Membership) -> None:
    """Merges the memberships' details, unsaved. The role is the kept account's, so that no merge promotes anybody."""
    for name in LISTED:
        setattr(kept, name, getattr(kept, name) or getattr(other, name))
    kept.time_factor = max(kept.time_factor, other.time_factor)
    kept.dropped_at = other.dropped_at and kept.dropped_at


def _closes_account(other: Membership) -> bool:
    """Whether the merge closes the other account. One that opens anything else is not the course's to close."""
    elsewhere = Membership.including_dropped.filter(user=other.user).exclude(pk=other.pk)
    return not (other.user.is_admin or other.user.can_teach or elsewhere.exists() or other.user.identities.exists())


def _contested(kept: Membership, other: Membership) -> list[int]:
    own = _assignments(kept)
    return [id for id, theirs in _assignments(other).items() if _has_work(theirs) and _has_work(own.get(id))]


def _has_work(assignment: Assignment | None) -> bool:
    return assignment is not None and coursework.has_work(assignment)


def _assignments(member: Membership) -> dict[int, Assignment]:
    found = Assignment.objects.filter(member=member).select_related("problem_set__course", "member__user")
    return {each.problem_set_id: each for each in found.order_by("problem_set_id")}


def _published(course_id: int) -> list[ProblemSet]:
    found = ProblemSet.objects.filter(course_id=course_id).exclude(published_at=None)
    return list(found.select_related("course").prefetch_related("items"))
