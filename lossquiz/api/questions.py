from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, Literal

from django.db.models import QuerySet
from ninja import Field, Header, Schema

from exercises.kinds import Marking
from exercises.verdicts import Verdict
from lossquiz.accounts.request import Request
from lossquiz.api.routing import Router
from lossquiz.api.schemas import Text, showing
from lossquiz.assessment.grading import services, submitting
from lossquiz.assessment.grading.access import own_question, submission_for
from lossquiz.assessment.grading.attempts import Standing
from lossquiz.assessment.grading.models import Draft, Submission
from lossquiz.assessment.grading.records import score_of, shown_score
from lossquiz.assessment.grading.rubric_marks import RubricMark, items_of
from lossquiz.assessment.grading.scoring import Score
from lossquiz.assessment.problemsets import conditions
from lossquiz.assessment.problemsets.access import assignment_of, problem_set_for
from lossquiz.assessment.problemsets.issuing import questions_of
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core.ui.links import public_url

router = Router(__name__, tags=["questions"])


@showing(Question, "id item.family purpose text hint_count")
class QuestionOut(Schema):
    url: str
    points: float = Field(alias="item.worth")
    data: dict[str, list[str]] = Field(alias="dataset.series")
    headings: dict[str, str] = Field(alias="dataset.headings")
    given: dict[str, str]
    figures: list[dict[str, Any]]
    parts: list[dict[str, Any]]
    part_points: dict[str, float]

    @staticmethod
    def resolve_url(question: Question) -> str:
        return public_url("question", question.pk)


class PartScoreOut(Schema):
    right: bool | None
    attempts_left: int | None


class ScoreOut(Schema):
    points: float | None  # none while verdicts are withheld
    reasons: list[str]
    parts: dict[str, PartScoreOut]
    versions_left: int
    draft: dict[str, str]
    hints: list[str]
    solution: str | None


class SubmissionIn(Schema):
    answers: dict[Text, Text]


class AppliedOut(Schema):
    text: str
    points: float


class FeedbackOut(Schema):
    verdict: Verdict
    message: str
    read_as: str
    mistake: str | None
    percent: int | None  # of a part that the staff marked, or that a wrong answer earns
    reason: str  # for that part credit
    marks: str  # a character for each line or block of a proof
    hint: str  # for its next step
    rubric: list[AppliedOut]  # the items that the staff gave it
    counted: bool
    note: str


class SubmissionOut(Schema):
    id: int
    status: Literal["pending", "graded"]
    arrived_at: datetime
    answers: dict[str, str]
    parts: dict[str, FeedbackOut]


router.forward("GET /questions/{id:id}", "get_question", own_question, QuestionOut)


@router.get("/problem-sets/{id:id}/questions", response=list[QuestionOut])
def list_questions(request: Request, id: int) -> QuerySet[Question]:
    assignment = assignment_of(*problem_set_for(request.user, id))
    conditions.admit(assignment, request.user.origin)
    return questions_of(assignment).select_related("item__problem_set", "dataset")


@router.post("/questions/{id:id}/submissions", response=SubmissionOut)
def submit(
    request: Request,
    id: int,
    body: SubmissionIn,
    idempotency_key: str | None = Header(None, alias="Idempotency-Key"),  # type: ignore[type-arg]
) -> dict[str, Any]:
    submission = submitting.submit(own_question(request.user, id), body.answers, idempotency_key, request.arrived_at)
    return _described(submission, partial(shown_score, abridged=not submission.is_spent))


@router.put("/questions/{id:id}/draft", response=SubmissionIn)
def save_draft(request: Request, id: int, body: SubmissionIn) -> Draft:
    return submitting.save_draft(own_question(request.user, id), body.answers, request.arrived_at)


@router.get("/submissions/{id:id}", response=SubmissionOut)
def get_submission(request: Request, id: int) -> dict[str, Any]:
    submission = submission_for(request.user, id)
    return _described(submission, shown_score if submission.question.student_id == request.user.pk else score_of)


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


@router.post("/questions/{id:id}/retry", response=QuestionOut)
def retry_with_new_numbers(request: Request, id: int) -> Question:
    return own_question(request.user, services.retry(own_question(request.user, id)))


def _scored(question: Question) -> dict[str, Any]:
    score, withheld = shown_score(question, abridged=True), question.terms.withholds_verdicts
    key = services.released_key(question, score)
    return {
        "points": None if withheld else services.points_earned(question, score),
        "reasons": score.reasons,
        "parts": {
            id: {"right": None if withheld else part.right, "attempts_left": part.attempts_left}
            for id, part in score.parts.items()
        },
        "versions_left": services.versions_left(question, score),
        "draft": submitting.unsent(question),
        "hints": services.hints_taken(question),
        "solution": key and key.solution,
    }


def _percent(feedback: Marking, is_written: bool) -> int | None:
    is_marked = is_written and feedback.verdict in (Verdict.CORRECT, Verdict.INCORRECT)
    if isinstance(feedback, RubricMark):
        return feedback.percent
    return feedback.earned if is_marked or 0 < feedback.earned < 100 else None


def _described(submission: Submission, scored: Callable[[Question], Score]) -> dict[str, Any]:
    score = scored(submission.question)
    parts = {
        entry.answer.part: {
            "verdict": feedback.verdict,
            "message": feedback.message,
            "read_as": feedback.read_as,
            "mistake": feedback.mistake or None,
            "percent": _percent(feedback, entry.answer.is_written),
            "reason": feedback.reason if feedback.verdict == Verdict.INCORRECT else "",
            "marks": feedback.marks,
            "hint": feedback.hint if feedback.hint and services.offers_hints(submission.question, score) else "",
            "rubric": [each._asdict() for each in items_of(feedback)],
            "counted": entry.standing is Standing.COUNTED,
            "note": entry.standing.value,
        }
        for entry in score.entries
        if entry.answer.submission_id == submission.pk and (feedback := entry.feedback)
    }
    return {
        "id": submission.pk,
        "status": "graded" if len(parts) == len(submission.answers) else "pending",
        "arrived_at": submission.arrived_at,
        "answers": submission.answers,
        "parts": parts,
    }
