"""How far the class has got with each problem set, and what waits for the staff."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Greatest

from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.reviews import open_reviews
from lossquiz.assessment.grading.models import CachedScore
from lossquiz.assessment.marking.waiting import unmarked
from lossquiz.assessment.problemsets.models import Assignment, Item, ProblemSet, Purpose, Retired
from lossquiz.assessment.problemsets.terms import Circumstances
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF, Membership, Role


@dataclass(frozen=True)
class Activity:
    problem_set: int
    students: int
    begun: int
    finished: int  # their exam is over, or they have submitted every part of every question
    to_mark: int
    reviews: int


def activity(user: User, course_id: int, problem_sets: Iterable[ProblemSet]) -> dict[int, Activity]:
    """By the id of each published set. Prefetch the sets' items and courses, and the queries do not grow with them."""
    reviews = _by(open_reviews(user, course_id).order_by(), "question__item__problem_set")
    sets = {each.pk: each for each in problem_sets if each.published_at}
    to_mark = _by(unmarked().filter(item__problem_set__course=course_id), "item__problem_set")
    students = Membership.objects.filter(course=course_id, role=Role.STUDENT, is_test=False)
    begun = Assignment.objects.filter(problem_set__in=sets, member__in=students, has_begun=True)
    answered, began, finished = _answered(course_id), Counter[int](), Counter[int]()
    fields = Greatest("member__time_factor", "time_factor"), *Circumstances._fields[1:]
    for id, set_id, *own in begun.values_list("pk", "problem_set", *fields):
        each = sets[set_id]
        began[set_id] += 1
        finished[set_id] += each.terms(Circumstances(*own)).is_closed if each.is_exam else answered[id] >= each.size
    size = students.count()
    return {id: Activity(id, size, began[id], finished[id], to_mark[id], reviews[id]) for id in sets}


def to_mark(user: User, course_id: int) -> list[tuple[Item, int]]:
    """The items that are known to have a written part, each with how many wait. Those with some come first."""
    membership(user, course_id, STAFF)
    counts = _by(unmarked().filter(item__problem_set__course=course_id), "item")
    written = Q(pk__in=counts) | ~Q(justification="") | Q(rubrics__isnull=False)
    items = Item.objects.filter(written, problem_set__course=course_id).distinct().select_related("problem_set")
    ordered = items.order_by("problem_set_id", "position")
    return sorted(((item, counts[item.pk]) for item in ordered), key=lambda row: not row[1])


def _answered(course_id: int) -> Counter[int]:
    """For each assignment, how many of its questions need nothing more."""
    graded = CachedScore.objects.filter(question__item__problem_set__course=course_id, question__purpose=Purpose.GRADED)
    is_whole = Q(answered=F("parts"), question__item__dropped=False)
    is_given = Q(question__item__dropped=True, question__item__problem_set__draw__isnull=False)
    done = graded.filter(is_whole | is_given).exclude(question__retired=Retired.VOIDED)
    return Counter(dict(done.values_list("question__assignment").annotate(Count("question__item", distinct=True))))


def _by(rows: QuerySet[Any], key: str) -> Counter[int]:
    return Counter(dict(rows.values_list(key).annotate(Count("pk"))))
