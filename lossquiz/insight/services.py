"""The report on a course or a problem set, and the follow-up set that comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import Truncator

from lossquiz.accounts.models import User
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, STAFF
from lossquiz.insight.efforts import efforts
from lossquiz.insight.mistakes import Finding, Mistakes
from lossquiz.insight.scope import Scope
from lossquiz.insight.scores import (
    FirstTries,
    Group,
    Mastery,
    QuestionStats,
    Totals,
    credits_in,
    mastery,
    question_stats,
)
from lossquiz.insight.statistics import Distribution, distribution
from lossquiz.insight.stuck import Stuck, StuckStudent
from lossquiz.problemsets.access import problem_set_for, problem_sets_of
from lossquiz.problemsets.models import Item, ProblemSet
from lossquiz.problemsets.policy import Kind
from lossquiz.problemsets.services import Wanted, create_problem_set
from lossquiz.refusal import Refusal


@dataclass(frozen=True)
class Report:
    students: int
    pending: int  # how many of them have answers that wait to be graded or marked
    sections: list[str]
    scores: Distribution
    by_section: list[Group]
    by_problem_set: list[Group]
    questions: list[QuestionStats]
    topics: list[Mastery]
    mistakes: list[Finding]
    unexplained: list[Finding]
    stuck: list[StuckStudent]


def course_report(user: User, course_id: int, section: str = "") -> Report:
    published = list(problem_sets_of(membership(user, course_id, STAFF)).exclude(published_at=None))
    return _report(Scope.of(course_id, published, section), [each for each in published if each.is_graded])


def problem_set_report(user: User, id: int, section: str = "") -> Report:
    _, member = problem_set_for(user, id, STAFF)
    alone = list(problem_sets_of(member).filter(pk=id))
    return _report(Scope.of(member.course_id, alone, section), alone)


def follow_up(user: User, course_id: int, item_ids: Sequence[int]) -> ProblemSet:
    """A draft practice set that asks each of these questions again, with new numbers."""
    membership(user, course_id, INSTRUCTORS)
    items = Item.objects.filter(problem_set__course_id=course_id).in_bulk()
    if not item_ids or not set(item_ids) <= items.keys():
        raise Refusal("Choose one or more of this course's questions to follow up.")
    wanted: list[Wanted] = []
    for item in (items[id] for id in item_ids):
        if (again := Wanted(item.family, level=item.level, options=item.options)) not in wanted:
            wanted.append(again)
    titles = ", ".join(dict.fromkeys(items[id].title for id in item_ids))
    title = Truncator(f"Follow-up: {titles}").chars(80)
    return create_problem_set(user, course_id, wanted, title=title, kind=Kind.PRACTICE)


def _report(scope: Scope, totalled: list[ProblemSet]) -> Report:
    mistakes, stuck, first_tries = Mistakes(scope), Stuck(scope), FirstTries()
    for effort in efforts(scope):
        mistakes.add(effort)
        stuck.add(effort)
        first_tries.add(effort)
    totals, credits = Totals(scope), credits_in(scope)
    shares = totals.shares(totalled)
    named, unexplained = mistakes.findings()
    return Report(
        students=len(scope.students),
        pending=totals.pending,
        sections=scope.sections,
        scores=distribution(list(shares.values())),
        by_section=totals.by_section(shares),
        by_problem_set=totals.by_problem_set(),
        questions=question_stats(scope, credits, first_tries),
        topics=mastery(scope, credits),
        mistakes=named,
        unexplained=unexplained,
        stuck=stuck.students(),
    )
