"""The written answers that wait for a marker, and who is handed which."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.access import item_for
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.access import in_full
from lossquiz.assessment.grading.attempts import Answer
from lossquiz.assessment.grading.models import CachedScore
from lossquiz.assessment.grading.scoring import score
from lossquiz.assessment.marking.equal import Group, counted, group_of
from lossquiz.assessment.marking.models import Lease
from lossquiz.assessment.problemsets.models import Item, Question
from lossquiz.core import sql
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF

LEASE = timedelta(minutes=15)


@dataclass(frozen=True)
class Waiting:
    question: Question
    answer: Answer
    worth: Fraction  # of the part

    @property
    def prompt(self) -> str:
        return str(next(part["prompt"] for part in self.question.parts if part["id"] == self.answer.part))


def unmarked() -> QuerySet[Question]:
    # As a join, SQLite would go through all of the course's questions to find these few.
    flagged = CachedScore.objects.filter(to_mark=True).values("question")
    return counted().filter(pk__in=flagged, item__dropped=False)


def queue(user: User, course_id: int) -> QuerySet[Question]:
    """The questions that wait for a marker, item by item, so that like answers are read together."""
    membership(user, course_id, STAFF)
    return in_full(unmarked().filter(item__problem_set__course_id=course_id)).order_by("item_id", "pk")


def waiting_in(questions: Sequence[Question]) -> list[Waiting]:
    works = zip(questions, records.work_on(questions), strict=True)
    return [
        Waiting(question, answer, work.worth_of(answer.part))
        for question, work in works
        for answer in score(work).to_mark
    ]


def hand_out(user: User, item_id: int, start: int = 0) -> tuple[Group | None, int]:
    """Leases the next answer that nobody holds, with its equals, and says how many questions wait.

    It looks from the question `start` on, and then from the first. What the marker held of this item is let go.
    """
    item_for(user, item_id, STAFF)
    with transaction.atomic():
        list(Item.objects.filter(pk=item_id).select_for_update(no_key=True).values_list("pk"))  # one marker at a time
        now = timezone.now()
        Lease.objects.filter(marker=user, question__item=item_id).delete()
        # One statement, so that an answer which is marked and let go meanwhile is seen as one or the other.
        rows = list(unmarked().filter(item=item_id).values_list("pk", "lease__until"))
        free = {id for id, until in rows if until is None or until < now}
        for id in sorted(free, key=lambda id: (id < start, id)):
            for each in waiting_in(list(in_full(Question.objects.filter(pk=id))))[:1]:
                group = group_of(each.question, each.answer, each.worth, among=free)
                ids = [id, *group.equal.values()]
                sql.upsert_all([Lease(question_id=id, marker=user, until=now + LEASE) for id in sorted(set(ids))])
                return group, len(rows)
    return None, len(rows)


def held_by(user: User) -> set[int]:
    return set(Lease.objects.filter(marker=user).values_list("question", flat=True))
