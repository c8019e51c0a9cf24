"""What waits for a person: written answers, and requests for a review."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from ninja import Field, Query, Router, Schema, Status
from ninja.pagination import paginate

from lossquiz.accounts.request import Request
from lossquiz.api.paging import Paging
from lossquiz.api.text import Prose
from lossquiz.assessment.corrections import hand_marking, reviews
from lossquiz.assessment.corrections.models import Comment, Review

router = Router(tags=["marking and reviews"])


class MessageIn(Schema):
    message: Prose


class ReviewOut(Schema):
    id: int
    question: int = Field(alias="question_id")
    problem_set: int = Field(alias="question.item.problem_set_id")
    username: str = Field(alias="question.student.username")
    message: str
    asked_at: datetime
    reply: str
    replied_at: datetime | None


class WaitingOut(Schema):
    question: int = Field(alias="question.id")
    submission: int = Field(alias="answer.submission_id")
    part: str = Field(alias="answer.part")
    prompt: str
    text: str = Field(alias="answer.text")


class QueueOut(Schema):
    items: list[WaitingOut]
    count: int


class MarkIn(Schema):
    part: Prose
    percent: int
    comment: Prose = ""
    keep: bool = False
    replaces: int | None = None  # the per cent of another person's mark, to take its place


class CommentOut(Schema):
    id: int
    percent: int
    text: str


@router.post("/questions/{id:id}/reviews", response=ReviewOut)
def ask_for_review(request: Request, id: int, body: MessageIn) -> Review:
    return reviews.ask(request.user, id, body.message)


@router.get("/questions/{id:id}/reviews", response=list[ReviewOut])
@paginate(Paging)
def list_own_reviews(request: Request, id: int) -> QuerySet[Review]:
    return reviews.reviews_of(reviews.reviewable(request.user, id))


@router.get("/courses/{id:id}/reviews", response=list[ReviewOut])
@paginate(Paging)
def list_open_reviews(request: Request, id: int) -> QuerySet[Review]:
    return reviews.open_reviews(request.user, id)


@router.post("/reviews/{id:id}/reply", response=ReviewOut)
def reply_to_review(request: Request, id: int, body: MessageIn) -> Review:
    return reviews.reply(request.user, id, body.message)


@router.get("/courses/{id:id}/marking", response=QueueOut)
def list_written_answers(request: Request, id: int, page: Query[Paging.Input]) -> dict[str, Any]:
    """Lists the written answers that wait for a marker. The count and the paging are by question."""
    queue = hand_marking.queue(request.user, id)
    return {"items": hand_marking.waiting_in(list(queue[page.offset :][: page.limit])), "count": queue.count()}


@router.post("/submissions/{id:id}/marks", response={204: None})
def mark_written_answer(request: Request, id: int, body: MarkIn) -> Status[None]:
    hand_marking.mark(request.user, id, **body.model_dump())
    return Status(204, None)


@router.get("/courses/{id:id}/comments", response=list[CommentOut])
@paginate(Paging)
def list_reusable_comments(request: Request, id: int) -> QuerySet[Comment]:
    return hand_marking.comments(request.user, id)
