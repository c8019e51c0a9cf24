"""The report on a course or a problem set, and the follow-up set that comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.utils.text import Truncator

from lossquiz.accounts.models import User
from lossquiz.assessment.building.services import ItemSpec, create_problem_set
from lossquiz.assessment.grading.totals import pending
from lossquiz.assessment.problemsets.access import problem_set_for, problem_sets_of
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.assessment.problemsets.policy import Kind
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, STAFF
from lossquiz.reports.insight import summaries
from lossquiz.reports.insight.mistakes import Finding, findings
from lossquiz.reports.insight.scope import Scope
from lossquiz.reports.insight.scores import Group, Mastery, QuestionStats, Scores
from lossquiz.reports.insight.statistics import Distribution, distribution
from lossquiz.reports.insight.stuck import StuckStudent, stuck_students


class Limits(NamedTuple):
    """How long a report's lists may be."""

    findings: int | None = None
    stuck: int | None = None


WHOLE = Limits()


@dataclass(frozen=True)
class Report:
    students: int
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
    in_all: dict[str, int]  # the lengths of those three without limits


def course_report(user: User, course_id: int, section: str = "", limits: Limits = WHOLE) -> Report:
    published = list(problem_sets_of(membership(user, course_id, STAFF)).exclude(published_at=None))
    return _report(Scope.of(course_id, published, section), [each for each in published if each.is_graded], limits)


def problem_set_report(user: User, id: int, section: str = "", limits: Limits = WHOLE) -> Report:
    _, member = problem_set_for(user, id, STAFF)
    alone = list(problem_sets_of(member).filter(pk=id))
    return _report(Scope.of(member.course_id, alone, section), alone, limits)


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


def _report(scope: Scope, totalled: list[ProblemSet], limits: Limits) -> Report:
    waiting = pending(scope.problem_sets)  # read first, so that an answer graded in between is flagged and not missed
    tables = summaries.read(scope)
    scores = Scores(scope, tables["questions"])
    shares = scores.shares(totalled)
    (named, names), (unexplained, patterns) = findings(scope, tables["parts"], tables["slips"], limits.findings)
    stuck, stuck_in_all = stuck_students(scope, tables["questions"], limits.stuck)
    return Report(
        students=len(scope.students),
        pending=scores.students_in(waiting),
        sections=scope.sections,
        scores=distribution(shares),
        by_section=scores.by_section(shares),
        by_problem_set=scores.by_problem_set(),
        questions=scores.questions(),
        topics=scores.topics(),
        mistakes=named,
        unexplained=unexplained,
        stuck=stuck,
        in_all={"mistakes": names, "unexplained": patterns, "stuck": stuck_in_all},
    )
