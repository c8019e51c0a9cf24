"""What waits for a person: written answers, and requests for a review."""

from typing import Any

from django.db.models import QuerySet
from ninja import Field, Query, Schema

from lossquiz.accounts.request import Request
from lossquiz.api.routing import NO_CONTENT, Paging, Router
from lossquiz.api.schemas import Prose, showing
from lossquiz.assessment.corrections import hand_marking, reviews
from lossquiz.assessment.corrections.models import Comment, Review

router = Router(__name__, tags=["marking and reviews"])


class MessageIn(Schema):
    message: Prose


@showing(Review, "id question.student.username message asked_at reply replied_at")
class ReviewOut(Schema):
    question: int = Field(alias="question_id")
    problem_set: int = Field(alias="question.item.problem_set_id")


@showing(hand_marking.Waiting, "answer.part prompt answer.text")
class WaitingOut(Schema):
    question: int = Field(alias="question.id")
    submission: int = Field(alias="answer.submission_id")


class QueueOut(Schema):
    items: list[WaitingOut]
    count: int


class MarkIn(Schema):
    part: Prose
    percent: int
    comment: Prose = ""
    keep: bool = False
    replaces: int | None = None  # the per cent of another person's mark, to take its place


@showing(Comment, "id percent text")
class CommentOut(Schema):
    """A mark and a remark that can be given again."""


router.forward("GET /courses/{id:id}/reviews", "list_open_reviews", reviews.open_reviews, list[ReviewOut])
router.forward("GET /courses/{id:id}/comments", "list_reusable_comments", hand_marking.comments, list[CommentOut])


router.forward("POST /questions/{id:id}/reviews", "ask_for_review", reviews.ask, ReviewOut, MessageIn)
router.forward("POST /reviews/{id:id}/reply", "reply_to_review", reviews.reply, ReviewOut, MessageIn)
router.forward("POST /submissions/{id:id}/marks", "mark_written_answer", hand_marking.mark, NO_CONTENT, MarkIn)


@router.get("/questions/{id:id}/reviews", response=list[ReviewOut])
def list_own_reviews(request: Request, id: int) -> QuerySet[Review]:
    return reviews.reviews_of(reviews.reviewable(request.user, id))


@router.get("/courses/{id:id}/marking", response=QueueOut)
def list_written_answers(request: Request, id: int, page: Query[Paging.Input]) -> dict[str, Any]:
    """Lists the written answers that wait for a marker. The count and the paging are by question."""
    queue = hand_marking.queue(request.user, id)
    return {"items": hand_marking.waiting_in(list(queue[page.offset :][: page.limit])), "count": queue.count()}
