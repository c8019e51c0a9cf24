"""Who would gain and lose by a change, found by making it and rolling it back."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from django.db import transaction
from django.db.models import Max, QuerySet

from exercises.questions.marking import Marking
from lossquiz.accounts.models import User
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.marking import as_marked, marked
from lossquiz.assessment.grading.models import Verdict
from lossquiz.assessment.grading.scoring import Work, score
from lossquiz.assessment.grading.totals import Grade
from lossquiz.assessment.problemsets.models import Assignment, Event, Item, ProblemSet, Purpose, Question
from lossquiz.courses.models import Membership, Role

STUDENTS_A_BATCH = 50


@dataclass(frozen=True)
class Moved:
    """One student whose points or running clock a change moves."""

    member: Membership
    before: Fraction
    after: Fraction
    ends_before: datetime | None
    ends_after: datetime | None
    clock_moves: bool

    @property
    def gain(self) -> Fraction:
        return self.after - self.before


@dataclass(frozen=True)
class Effect:
    """What a change does to one problem set."""

    problem_set: ProblemSet
    changes: list[str]  # as the history would have them
    total_before: Decimal
    total_after: Decimal
    students: list[Moved]  # the greatest loss first
    hides_results: bool  # that students can see now
    has_work: bool

    @property
    def matters(self) -> bool:
        return bool(self.students) or (self.has_work and (self.hides_results or self.total_before != self.total_after))

    @property
    def gains(self) -> int:
        return sum(each.gain > 0 for each in self.students)

    @property
    def losses(self) -> int:
        return sum(each.gain < 0 for each in self.students)

    @property
    def clocks(self) -> int:
        return sum(each.clock_moves for each in self.students)


@dataclass
class _State:
    """All that a score depends on and a change can touch, held in memory so that it outlives the rollback."""

    problem_set: ProblemSet
    assignments: dict[int, Assignment]
    question_ids: set[int]
    marks: dict[tuple[int, str], Marking] = field(default_factory=dict)  # given by the change, by submission and part
    items: dict[int, Item] = field(init=False)

    def __post_init__(self) -> None:
        self.items = {item.pk: item for item in self.problem_set.items.all()}

    @property
    def worths(self) -> dict[int, tuple[Decimal, bool, object]]:
        return {id: (item.points, item.dropped, item.weights) for id, item in self.items.items()}


def effects_of(user: User, change: Callable[[], object]) -> list[Effect]:
    """What a change would do to each set in whose history it writes. Scoring follows the rollback, with no lock."""
    events: dict[int, list[Event]] = defaultdict(list)
    with transaction.atomic():
        last = Event.objects.aggregate(last=Max("pk", default=0))["last"]
        last_verdict = Verdict.objects.aggregate(last=Max("pk", default=0))["last"]
        change()
        given = Verdict.objects.filter(pk__gt=last_verdict, by=user).values_list("submission", "parts")
        marks = {(id, part): as_marked(stored)[0] for id, parts in given for part, stored in parts.items()}
        for event in Event.objects.filter(pk__gt=last, by=user).order_by("pk"):
            events[event.problem_set_id].append(event)
        after = {id: replace(_state(id, own), marks=marks) for id, own in events.items()}
        transaction.set_rollback(True)
    return [_effect(_state(id, own), after[id], own) for id, own in events.items()]


def once_marked(grade: Grade, problem_set_id: int, member: Membership) -> Grade:
    """The grade as it will be when the answers that wait have been marked, which a rolled-back change never sees."""
    if not grade.pending or grade.points is None:
        return grade
    questions = list(
        records.for_scoring(_current().filter(assignment__member=member, item__problem_set=problem_set_id))
    )
    earned = zip(questions, map(_earned, questions, records.versions_of(questions)), strict=True)
    return grade._replace(points=sum((credit * Fraction(each.item.worth) for each, credit in earned), Fraction(0)))


def _state(problem_set_id: int, events: list[Event]) -> _State:
    problem_set = ProblemSet.objects.select_related("course").prefetch_related("items").get(pk=problem_set_id)
    assigned = problem_set.assignments.filter(member__role=Role.STUDENT, member__dropped_at=None)
    if all(event.student_id for event in events):
        assigned = assigned.filter(member__user__in={event.student_id for event in events})
    question_ids = set(_current().filter(assignment__in=assigned).values_list("pk", flat=True))
    return _State(problem_set, assigned.select_related("member__user").in_bulk(), question_ids)


def _current() -> QuerySet[Question]:
    return Question.objects.filter(purpose=Purpose.GRADED, retired="")


def _effect(before: _State, after: _State, events: list[Event]) -> Effect:
    old, new = before.problem_set, after.problem_set
    ids = [id for id in before.assignments if id in after.assignments]
    points: dict[int, list[Fraction]] = defaultdict(lambda: [Fraction(0), Fraction(0)])
    for start in range(0, len(ids), STUDENTS_A_BATCH):
        for id, *both in _points(ids[start : start + STUDENTS_A_BATCH], before, after):
            points[id] = [total + more for total, more in zip(points[id], both, strict=True)]
    students = []
    for id in ids:
        was, now = before.assignments[id], after.assignments[id]
        terms, new_terms = was.terms_for(), now.terms_for()
        is_running = bool(was.started_at) and not (terms.is_closed and new_terms.is_closed)
        clock_moves = is_running and terms.closes_at != new_terms.closes_at
        had, has = points[id]
        if clock_moves or had != has:
            students.append(Moved(was.member, had, has, terms.closes_at, new_terms.closes_at, clock_moves))
    students.sort(key=lambda each: (each.gain, each.member.user.name))
    hides = new.usual_terms.withholds_verdicts and not old.usual_terms.withholds_verdicts
    has_work = old.assignments.filter(has_begun=True).exists()
    return Effect(
        old, list(dict.fromkeys(event.text for event in events)), old.points, new.points, students, hides, has_work
    )


def _points(assignment_ids: list[int], before: _State, after: _State) -> Iterator[tuple[int, Fraction, Fraction]]:
    """For each question that the change could move: its assignment, and its points before and after."""
    same_worths = before.worths == after.worths and before.question_ids <= after.question_ids
    ids = [
        id
        for id in assignment_ids
        if after.marks or not same_worths or before.assignments[id].terms_for() != after.assignments[id].terms_for()
    ]
    questions = list(records.for_scoring(_current().filter(assignment__in=ids)).defer("text", "given", "figures"))
    for question, versions in zip(questions, records.versions_of(questions), strict=True):
        was = _earned(question, versions) * Fraction(question.item.worth)
        item, assignment = after.items.get(question.item_id), after.assignments[question.assignment_id]
        if item is None:
            yield assignment.pk, was, Fraction(0)
            continue
        if question.pk in before.question_ids and question.pk not in after.question_ids:  # voided
            overrides = [each for each in versions[-1].rulings if not each.is_floor]
            versions = [replace(versions[-1], answers=[], rulings=overrides)]
        if after.marks:
            versions = [_with_marks(each, after.marks) for each in versions]
        terms, given_away = assignment.terms_for(), records.is_given_away(item, assignment)
        versions = [
            replace(each, terms=terms, worth=Fraction(item.points), weights=item.weights, given_away=given_away)
            for each in versions
        ]
        yield assignment.pk, was, _earned(question, versions) * Fraction(item.worth)


def _with_marks(work: Work, marks: dict[tuple[int, str], Marking]) -> Work:
    answers = [replace(each, marking=marks.get((each.submission_id, each.part), each.marking)) for each in work.answers]
    return replace(work, answers=answers)


def _earned(question: Question, versions: list[Work]) -> Fraction:
    """The credit for a question's versions. Marks what waits, since new terms can change what a part follows from."""
    scored = None
    for index, version in enumerate(versions):
        scored = score(work := version.after(scored))
        if scored.waiting:
            asked = question if version is versions[-1] else records.retried_before([question])[question.pk][index]
            scored = score(marked(asked, records.key_in_force(asked), work))
    return scored.credit if scored else Fraction(0)
