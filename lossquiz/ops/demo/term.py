"""The sample course's problem sets: some past, some open, and a draft."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.building.services import ItemSpec, create_problem_set
from lossquiz.assessment.corrections import extensions, reviews
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.marking import marks
from lossquiz.assessment.marking.waiting import queue, waiting_in
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.courses.models import Course, Membership
from lossquiz.ops.demo.work import JUSTIFICATIONS, invent_work

# The first students are left for the visitor to be, so they have not touched what is still open.
VISITORS, WITH_HISTORY = 2, 24
LEFT_TO_MARK = 3
WHY = "In a sentence or two, why is that constant the best?"


def fill_term(instructor: User, course: Course) -> None:
    def published(title: str, items: Sequence[ItemSpec], **policy: Any) -> ProblemSet:
        """Makes a published problem set. Each student's questions are made when they first open it."""
        made = create_problem_set(instructor, course.pk, items, title=title, **policy)
        made.published_at = timezone.now()
        made.save()
        follow_terms(made, credit=False)
        return made

    chance = random.Random(1)
    members: list[Membership] = list(course.memberships.filter(role="student").order_by("pk")[:WITH_HISTORY])
    ability = {member: chance.uniform(0.3, 0.95) for member in members}
    items = _wanted("predict-residual", "best-constant", "median-interval")
    past = published("One number for many", items, due_at=_day(-9), late_window=2, late_credit=75, attempts=3)
    invent_work(past, ability, _day(-9), chance)

    items = [*_wanted("risk-from-variance", "loss-at-w"), ItemSpec("best-constant", Decimal(12), justification=WHY)]
    exam = published("First quiz", items, kind="exam", minutes=30, opens_at=_day(-4), due_at=_day(-3))
    invent_work(exam, ability, _day(-3), chance)

    for waiting in waiting_in(list(queue(instructor, course.pk)))[LEFT_TO_MARK:]:
        answer = waiting.answer
        marks.mark(instructor, answer.submission_id, answer.part, *JUSTIFICATIONS[answer.text], keep=True)

    items = _wanted("loss-at-w", "best-slope", "risk-parabola", "best-constant")
    homework = published("How wrong is this line?", items, due_at=_day(14))
    invent_work(homework, dict(list(ability.items())[VISITORS:]), timezone.now(), chance)
    published("Ten-minute quiz", items[1::2], kind="exam", minutes=10)
    create_problem_set(instructor, course.pk, items[1::2], title="Review before the exam", attempts=3)

    for member in members[VISITORS:][:1]:
        extensions.grant(instructor, homework.pk, member.user_id, "Away at a conference.", due_at=_day(17))
        question = member.user.questions.filter(item__problem_set=past).earliest("pk")
        reviews.ask(member.user, question.pk, "I rounded along the way. Could you look at this one again?")


def _wanted(*families: str) -> list[ItemSpec]:
    return [ItemSpec(family, Decimal(12)) for family in families]


def _day(from_today: int) -> datetime:
    return (timezone.now() + timedelta(days=from_today)).replace(hour=23, minute=59, second=59, microsecond=999_999)
