"""Each student's grade on each problem set, added up from the cached scores."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from lossquiz.assessment.grading.models import CachedScore, Draft, GradingJob, RescoreJob
from lossquiz.assessment.problemsets.models import Assignment, Item, ProblemSet, Purpose, Retired
from lossquiz.assessment.problemsets.terms import Circumstances, Terms
from lossquiz.courses.models import Membership

FEW = 1000  # more members than this are not worth naming to the database
Place = tuple[int, int]  # a student's id and a problem set's


class Grade(NamedTuple):
    points: Fraction | None  # none until something is graded
    excused: bool  # or not given the set, which leaves it out of their total alike
    pending: bool  # answers wait to be graded or marked, so the points may yet change
    terms: Terms

    @property
    def closes_at(self) -> datetime | None:
        return self.terms.closes_at

    @property
    def withheld(self) -> bool:
        """Whether the grade is still hidden from the student."""
        return self.terms.withholds_verdicts

    @property
    def shown_at(self) -> datetime | None:
        return self.terms.shown_at


class Pending(NamedTuple):
    """The points that may yet change."""

    places: set[Place]  # with answers that wait to be graded or marked
    sets: set[int]  # which are being rescored


def grades(problem_sets: Iterable[ProblemSet], members: Iterable[Membership]) -> dict[Place, Grade]:
    """Each member's grade on each problem set of their course. Prefetch the sets' items and courses."""
    sets, members = {each.pk: each for each in problem_sets}, list(members)
    few = [member.user_id for member in members] if len(members) <= FEW else None
    # Read before the points, so that an answer graded in between is flagged and not missed.
    waiting, rescoring = pending(list(sets.values()), few)
    earned = _earned(sets.values(), few)
    exceptions = _exceptions(list(sets), few)
    found = {}
    for id, problem_set in sets.items():
        terms = cache(problem_set.terms)
        for member in members:
            if member.course_id == problem_set.course_id:
                place = member.user_id, id
                excused, *exception = exceptions.get(place, (False,))
                own = terms(Circumstances(*exception).of_member(member.time_factor, member.section))
                excused |= not (own.is_given or member.is_staff)
                is_pending = place in waiting or (id in rescoring and place in earned)
                found[place] = Grade(earned.get(place), excused, is_pending, own)
    return found


def pending(problem_sets: Sequence[ProblemSet], student_ids: Sequence[int] | None = None) -> Pending:
    items = {item.pk: item for each in problem_sets for item in each.items.all()}

    def questions(rows: QuerySet[Any], path: str) -> list[tuple[int, Item, str]]:
        # Given the items, SQLite would go through all their questions to find the few that wait.
        fields = (f"{path}__{name}" for name in ("student_id", "item_id", "retired", "purpose"))
        found = rows.filter(_among(f"{path}__student_id", student_ids)).values_list(*fields)
        return [(who, items[id], retired) for who, id, retired, use in found if id in items and use == Purpose.GRADED]

    # In the order of an answer's steps, so that one which moves on meanwhile is still found.
    waiting = questions(Draft.objects.filter(Q(leased_until__lte=timezone.now()) | Q(tries__gt=0)), "question")
    waiting += questions(GradingJob.objects.all(), "submission__question")
    for student_id, item, retired in questions(CachedScore.objects.filter(to_mark=True), "question"):
        if item.points and not item.dropped and retired != Retired.VOIDED:  # earlier numbers may still raise the score
            waiting.append((student_id, item, retired))
    rescored = RescoreJob.objects.filter(problem_set__in=problem_sets).values_list("problem_set_id", flat=True)
    return Pending({(student_id, item.problem_set_id) for student_id, item, _ in waiting}, set(rescored))


def _among(path: str, student_ids: Sequence[int] | None) -> Q:
    return Q() if student_ids is None else Q(**{f"{path}__in": student_ids})


def _earned(problem_sets: Iterable[ProblemSet], student_ids: Sequence[int] | None) -> dict[Place, Fraction]:
    items = {item.pk: (each.pk, Fraction(item.worth)) for each in problem_sets for item in each.items.all()}
    graded = CachedScore.objects.filter(question__item__in=items, question__purpose=Purpose.GRADED)
    rows = graded.filter(_among("question__student_id", student_ids))
    place_fields = "question__student_id", "question__item_id"

    @cache
    def points(item_id: int, credit: str) -> tuple[int, int]:
        return (items[item_id][1] * Fraction(credit)).as_integer_ratio()

    # Whole numbers over a common bottom add several times as fast as fractions.
    sums: dict[Place, tuple[int, int]] = defaultdict(lambda: (0, 1))
    for student_id, item_id, credit in rows.filter(question__retired="").values_list(*place_fields, "credit"):
        place = student_id, items[item_id][0]
        (top, bottom), (more, under) = sums[place], points(item_id, credit)
        sums[place] = (top + more, bottom) if bottom == under else (top * under + more * bottom, bottom * under)
    return {place: Fraction(*ratio) for place, ratio in sums.items()}


def _exceptions(set_ids: Sequence[int], student_ids: Sequence[int] | None) -> dict[Place, list[Any]]:
    usual = {"excused": False, **Circumstances._field_defaults}
    found = Assignment.objects.filter(_among("member__user_id", student_ids), problem_set__in=set_ids).exclude(**usual)
    return {(student, id): own for student, id, *own in found.values_list("member__user_id", "problem_set_id", *usual)}
