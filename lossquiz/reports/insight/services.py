"""The report on a course or a problem set, and the follow-up set that comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.text import Truncator

from lossquiz.accounts.models import User
from lossquiz.assessment.building.services import ItemSpec, create_problem_set
from lossquiz.assessment.problemsets.access import problem_set_for, problem_sets_of
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.assessment.problemsets.policy import Kind
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, STAFF
from lossquiz.reports.insight import budget
from lossquiz.reports.insight.efforts import efforts
from lossquiz.reports.insight.mistakes import Finding, Mistakes
from lossquiz.reports.insight.scope import Scope
from lossquiz.reports.insight.scores import (
    Credits,
    FirstTries,
    Group,
    Mastery,
    QuestionStats,
    Totals,
    credits_in,
    mastery,
    question_stats,
)
from lossquiz.reports.insight.statistics import Distribution, distribution
from lossquiz.reports.insight.stuck import Stuck, StuckStudent


@dataclass(frozen=True)
class Report:
    students: int
    sampled: int  # how many of them everything else is about: all, unless the course is large
    unread: list[ProblemSet]  # their scores count, but not their mistakes, first tries or stuck students
    pending: int  # how many students have answers that wait to be graded or marked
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
    whole = Scope.of(course_id, published, section)
    scope = budget.sampled(whole)
    credits = credits_in(scope)
    report = _report(scope, credits, [each for each in published if each.is_graded], budget.left_unread(scope, credits))
    return replace(report, students=len(whole.students))


def problem_set_report(user: User, id: int, section: str = "") -> Report:
    _, member = problem_set_for(user, id, STAFF)
    alone = list(problem_sets_of(member).filter(pk=id))
    scope = Scope.of(member.course_id, alone, section)
    return _report(scope, credits_in(scope), alone, [])


@transaction.atomic
def follow_up(user: User, course_id: int, item_ids: Sequence[int]) -> ProblemSet:
    """A draft practice set that asks each of these questions again, with new numbers and its corrected keys."""
    membership(user, course_id, INSTRUCTORS)
    items = Item.objects.filter(problem_set__course_id=course_id).in_bulk()
    if not item_ids or not set(item_ids) <= items.keys():
        raise Refusal("Choose one or more of this course's questions to follow up.")
    chosen = (items[id] for id in item_ids)
    sources = list({repr((each.family, each.level, each.options, each.corrections)): each for each in chosen}.values())
    title = Truncator(f"Follow-up: {', '.join(dict.fromkeys(each.title for each in sources))}").chars(80)
    wanted = [ItemSpec(each.family, level=each.level, options=each.options) for each in sources]
    made = create_problem_set(user, course_id, wanted, title=title, kind=Kind.PRACTICE)
    for item, source in zip(made.items.all(), sources, strict=True):
        item.corrections = source.corrections
        item.save(update_fields=["corrections"])
    return made


def _report(scope: Scope, credits: Credits, totalled: list[ProblemSet], unread: list[ProblemSet]) -> Report:
    read = scope.without(unread)
    mistakes, stuck, first_tries = Mistakes(read), Stuck(read), FirstTries()
    totals = Totals(scope)
    for effort in efforts(read, totals.grades):
        mistakes.add(effort)
        stuck.add(effort)
        first_tries.add(effort)
    shares = totals.shares(totalled)
    named, unexplained = mistakes.findings()
    return Report(
        students=len(scope.students),
        sampled=len(scope.students),
        unread=unread,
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
