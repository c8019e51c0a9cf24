from datetime import datetime
from typing import Annotated, Any, Literal

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from ninja import Field, Header, Router, Schema
from ninja.pagination import paginate
from pydantic import StringConstraints

from lossquiz.accounts.request import Request
from lossquiz.api.paging import Paging
from lossquiz.grading import services
from lossquiz.grading.access import own_question, submission_for
from lossquiz.grading.models import Submission
from lossquiz.grading.records import score_of
from lossquiz.grading.scoring import Standing
from lossquiz.problemsets.access import problem_set_for
from lossquiz.problemsets.issuing import questions_of
from lossquiz.problemsets.models import Question

router = Router(tags=["questions"])

# Any constraint makes pydantic check that the text is valid Unicode.
Text = Annotated[str, StringConstraints(min_length=0)]


class QuestionOut(Schema):
    id: int
    url: str
    family: str = Field(alias="item.family")
    points: float = Field(alias="item.points")
    purpose: str
    text: str
    data: dict[str, list[str]] = Field(alias="dataset.series")
    headings: dict[str, str] = Field(alias="dataset.headings")
    given: dict[str, str]
    figures: list[dict[str, Any]]
    parts: list[dict[str, Any]]
    hint_count: int

    @staticmethod
    def resolve_url(question: Question) -> str:
        return f"{settings.PUBLIC_URL}{reverse('question', args=[question.pk])}"


class PartScoreOut(Schema):
    right: bool
    attempts_left: int | None


class ScoreOut(Schema):
    points: float
    parts: dict[str, PartScoreOut]
    hints: list[str]
    solution: str | None


class SubmissionIn(Schema):
    answers: dict[Text, Text]


class FeedbackOut(Schema):
    verdict: Literal["correct", "incorrect", "invalid"]
    message: str
    read_as: str
    mistake: str | None
    counted: bool
    note: str


class SubmissionOut(Schema):
    id: int
    status: Literal["pending", "graded"]
    arrived_at: datetime
    answers: dict[str, str]
    parts: dict[str, FeedbackOut]


@router.get("/problem-sets/{id:id}/questions", response=list[QuestionOut])
@paginate(Paging)
def list_questions(request: Request, id: int) -> QuerySet[Question]:
    problem_set, member = problem_set_for(request.user, id)
    return questions_of(member, problem_set).select_related("item", "dataset")


@router.get("/questions/{id:id}", response=QuestionOut)
def get_question(request: Request, id: int) -> Question:
    return own_question(request.user, id)


@router.post("/questions/{id:id}/submissions", response=SubmissionOut)
def submit(
    request: Request,
    id: int,
    body: SubmissionIn,
    idempotency_key: str | None = Header(None, alias="Idempotency-Key"),  # type: ignore[type-arg]
) -> dict[str, Any]:
    return _described(services.submit(own_question(request.user, id), body.answers, idempotency_key))


@router.get("/submissions/{id:id}", response=SubmissionOut)
def get_submission(request: Request, id: int) -> dict[str, Any]:
    return _described(submission_for(request.user, id))


@router.get("/questions/{id:id}/score", response=ScoreOut)
def get_score(request: Request, id: int) -> dict[str, Any]:
    return _scored(own_question(request.user, id))


@router.post("/questions/{id:id}/hints", response=ScoreOut)
def take_next_hint(request: Request, id: int) -> dict[str, Any]:
    question = own_question(request.user, id)
    services.take_hint(question, len(services.hints_taken(question)) + 1)
    return _scored(question)


@router.post("/questions/{id:id}/give-up", response=ScoreOut)
def give_up(request: Request, id: int) -> dict[str, Any]:
    question = own_question(request.user, id)
    services.give_up(question)
    return _scored(question)


@router.post("/questions/{id:id}/another", response=QuestionOut)
def another_like_this(request: Request, id: int) -> Question:
    return own_question(request.user, services.practise(own_question(request.user, id)))


def _scored(question: Question) -> dict[str, Any]:
    score = score_of(question)
    key = services.released_key(question, score)
    return {
        "points": services.points_earned(question, score),
        "parts": score.parts,
        "hints": services.hints_taken(question),
        "solution": key and key.solution,
    }


def _described(submission: Submission) -> dict[str, Any]:
    parts = {
        entry.answer.part: {
            "verdict": feedback.verdict,
            "message": feedback.message,
            "read_as": feedback.read_as,
            "mistake": feedback.mistake or None,
            "counted": entry.standing is Standing.COUNTED,
            "note": entry.standing.value,
        }
        for entry in score_of(submission.question).entries
        if entry.answer.submission_id == submission.pk and (feedback := entry.feedback)
    }
    return {
        "id": submission.pk,
        "status": "graded" if len(parts) == len(submission.answers) else "pending",
        "arrived_at": submission.arrived_at,
        "answers": submission.answers,
        "parts": parts,
    }
