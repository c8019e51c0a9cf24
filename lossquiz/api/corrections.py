"""Putting things right for a student, or for a question."""

from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Any

from django.db.models import QuerySet
from ninja import Field, Schema, Status
from pydantic import AwareDatetime

from lossquiz.accounts.models import User
from lossquiz.accounts.request import Request
from lossquiz.api.previews import PREVIEWED, made_or_previewed
from lossquiz.api.routing import NO_CONTENT, Router
from lossquiz.api.schemas import Prose, showing
from lossquiz.assessment.corrections import extensions, overrides, reviews
from lossquiz.assessment.corrections.access import students_assignment
from lossquiz.assessment.corrections.inspection import Inspected, inspect
from lossquiz.assessment.grading.attempts import Entry
from lossquiz.assessment.grading.totals import grades
from lossquiz.assessment.problemsets.models import Assignment, Event
from lossquiz.courses.models import STAFF

router = Router(__name__, tags=["corrections"])


class Reason(Schema):
    reason: Prose


class ExceptionsIn(Schema):
    """A student's exceptions on a problem set. What is left out stays as it is."""

    opens_at: AwareDatetime | None = None
    due_at: AwareDatetime | None = None
    extra_minutes: int = 0
    extra_attempts: int = 0
    late_days: int = 0
    excused: bool = False
    restart: bool = False
    reason: Prose = ""


class OverrideIn(Reason):
    points: Decimal | None = Field(max_digits=8, decimal_places=4)


class DropIn(Reason):
    dropped: bool = True


@showing(Entry, "answer.part answer.text answer.arrived_at")
class AnswerOut(Schema):
    submission: int = Field(alias="answer.submission_id")
    verdict: str  # empty until it is graded
    note: str = Field(alias="standing.value")

    @staticmethod
    def resolve_verdict(entry: Entry) -> str:
        return entry.answer.verdict or ""


@showing(Inspected, "question.id question.retired score.reasons")
class InspectedOut(Schema):
    item: int = Field(alias="question.item_id")
    points: float
    answers: list[AnswerOut] = Field(alias="score.entries")
    keys: dict[str, str]

    @staticmethod
    def resolve_keys(inspected: Inspected) -> dict[str, str]:
        return {id: part["key"] for id, part in inspected.key.parts.items()}


class EventOut(Schema):
    at: datetime
    by: str | None = Field(None, alias="by.name")
    text: str


@showing(Assignment, "opens_at due_at extra_minutes extra_attempts late_days excused started_at handed_in_at")
class StudentWorkOut(Schema):
    points: float | None
    pending: bool
    closes_at: datetime | None
    questions: list[InspectedOut]
    history: list[EventOut]


router.forward("POST /questions/{id:id}/override", "override_score", overrides.override, NO_CONTENT, OverrideIn)
router.forward(
    "POST /questions/{id:id}/lift-kept-points", "lift_kept_points", overrides.lift_kept_points, NO_CONTENT, Reason
)


@router.get("/problem-sets/{id:id}/students/{username}", response=StudentWorkOut)
def get_students_work(request: Request, id: int, username: str) -> dict[str, Any]:
    assignment = students_assignment(request.user, id, id_of(username), STAFF)
    (grade,) = grades([assignment.problem_set], [assignment.member]).values()
    work = {"questions": inspect(assignment), "history": reviews.history(assignment)}
    return vars(assignment) | grade._asdict() | vars(grade.terms) | work


@router.patch("/problem-sets/{id:id}/students/{username}", response={200: StudentWorkOut, **PREVIEWED})
def grant_exceptions(request: Request, id: int, username: str, body: ExceptionsIn, preview: bool = False) -> Any:
    change = partial(extensions.grant, request.user, id, id_of(username), **body.model_dump(exclude_unset=True))
    return made_or_previewed(request, preview, change, lambda _: get_students_work(request, id, username))


@router.get("/questions/{id:id}/history", response=list[EventOut])
def get_own_history(request: Request, id: int) -> QuerySet[Event]:
    return reviews.history(reviews.reviewable(request.user, id).assignment)


@router.post("/questions/{id:id}/void", response={200: dict[str, int], **PREVIEWED})
def void_question(request: Request, id: int, body: Reason, preview: bool = False) -> Any:
    change = partial(overrides.void, request.user, id, body.reason)
    return made_or_previewed(request, preview, change, lambda new: {"id": new.pk})


@router.post("/items/{id:id}/void", response={200: dict[str, int], **PREVIEWED})
def void_for_everybody(request: Request, id: int, body: Reason, preview: bool = False) -> Any:
    """Voids a question for the class. `kept` is how many students keep it, because their time has ended."""
    change = partial(overrides.void_for_all, request.user, id, body.reason)
    return made_or_previewed(request, preview, change, lambda kept: {"kept": kept})


@router.post("/items/{id:id}/drop", response={204: None, **PREVIEWED})
def drop_for_everybody(request: Request, id: int, body: DropIn, preview: bool = False) -> Any:
    change = partial(overrides.drop, request.user, id, body.reason, dropped=body.dropped)
    return made_or_previewed(request, preview, change, lambda _: Status(204, None))


def id_of(username: str) -> int:
    """A username's id, or 0, which nobody has, so that an unknown name is refused like one from another course."""
    return User.objects.filter(username=username.replace("\0", "")).values_list("pk", flat=True).first() or 0
