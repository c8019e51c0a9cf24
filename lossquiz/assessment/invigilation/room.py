"""Who is sitting an exam, and how each of them stands."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import Max

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.models import Draft, Submission
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.assessment.problemsets.dates import class_of
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet, Purpose
from lossquiz.assessment.problemsets.terms import Terms
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import STAFF


class State(StrEnum):
    """In the order in which an invigilator wants them."""

    SITTING = "sitting"
    NOT_BEGUN = "not begun"
    OUT_OF_TIME = "out of time"
    HANDED_IN = "handed in"
    NOT_OPEN = "not open yet"
    MISSED = "missed it"
    EXCUSED = "excused"


@dataclass(frozen=True)
class Seat:
    assignment: Assignment
    terms: Terms
    state: State
    saved_at: datetime | None

    @property
    def sitting(self) -> str | None:
        return sitting.name if (sitting := self.assignment.sitting) else None

    @property
    def seconds_left(self) -> int | None:
        return self.terms.seconds_left if self.state == State.SITTING else None

    @property
    def time_left(self) -> str:
        return str(timedelta(seconds=self.seconds_left or 0)).removeprefix("0:")

    @property
    def can_have_minutes(self) -> bool:
        return self.state in (State.SITTING, State.OUT_OF_TIME)

    @property
    def devices(self) -> int:
        return len(self.assignment.devices) if self.assignment.started_at else 0


def exam_for(user: User, id: int) -> ProblemSet:
    problem_set, _ = problem_set_for(user, id, STAFF)
    if not (problem_set.is_exam and problem_set.published_at):
        raise Refusal("Only a published exam is invigilated.", 409)
    return problem_set


def seats(problem_set: ProblemSet, sitting: str = "") -> list[Seat]:
    """A seat for each student who is given the exam, in one sitting or in all. Those on two devices come first."""
    saved, found = _last_saved(problem_set), []
    for assignment in class_of(problem_set):
        terms = assignment.terms_for()
        seat = Seat(assignment, terms, _state(assignment, terms), saved.get(assignment.pk))
        if terms.is_given and (not sitting or sitting == seat.sitting):
            found.append(seat)
    order = {state: place for place, state in enumerate(State)}
    return sorted(found, key=lambda seat: (order[seat.state], seat.devices < 2))


def _state(assignment: Assignment, terms: Terms) -> State:
    if assignment.excused:
        return State.EXCUSED
    if assignment.handed_in_at:
        return State.HANDED_IN
    if assignment.started_at:
        return State.OUT_OF_TIME if terms.is_closed else State.SITTING
    return State.MISSED if terms.is_closed else State.NOT_BEGUN if terms.is_open else State.NOT_OPEN


def _last_saved(problem_set: ProblemSet) -> dict[int, datetime]:
    """By assignment."""
    graded = {"question__item__problem_set": problem_set, "question__purpose": Purpose.GRADED}
    saved: dict[int, datetime] = {}
    for rows, moment in (Draft.objects, "saved_at"), (Submission.objects, "arrived_at"):
        for id, at in rows.filter(**graded).values_list("question__assignment").annotate(Max(moment)):
            saved[id] = max(at, saved.get(id, at))
    return saved
