"""What waits for a person: written answers, and requests for a review."""

from typing import Annotated, Any

from django.db.models import QuerySet
from ninja import Field, Query, Schema

from lossquiz.accounts.request import Request
from lossquiz.api.routing import NO_CONTENT, Paging, Router
from lossquiz.api.schemas import Prose, showing
from lossquiz.assessment.corrections import reviews
from lossquiz.assessment.corrections.models import Comment, Review
from lossquiz.assessment.marking import marks, overview, waiting
from lossquiz.assessment.marking.equal import Group
from lossquiz.assessment.problemsets.access import problem_sets_of
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF

router = Router(__name__, tags=["marking and reviews"])
Id = Annotated[int, Field(ge=0, lt=2**62)]


class MessageIn(Schema):
    message: Prose


@showing(Review, "id question.student.username message asked_at reply replied_at")
class ReviewOut(Schema):
    question: int = Field(alias="question_id")
    problem_set: int = Field(alias="question.item.problem_set_id")


@showing(waiting.Waiting, "answer.part prompt answer.text")
class WaitingOut(Schema):
    item: int = Field(alias="question.item_id")
    question: int = Field(alias="question.id")
    submission: int = Field(alias="answer.submission_id")


class QueueOut(Schema):
    items: list[WaitingOut]
    count: int


@showing(Group, "quotes_numbers")
class HandedOut(WaitingOut):
    worth: float
    equal: list[int]  # the submissions with the same text, which are held too

    @staticmethod
    def resolve_equal(group: Group) -> list[int]:
        return list(group.equal)


class NextOut(Schema):
    answer: HandedOut | None
    count: int


class MarkIn(Schema):
    part: Prose
    percent: int | None = None
    rubric: list[Id] | None = None  # the items that apply, in place of a per cent
    comment: Prose = ""
    equal: list[Id] = []  # submissions that get the same mark
    keep: bool = False
    replaces: int | None = None  # the per cent of another person's mark, to take its place


@showing(Comment, "id percent text")
class CommentOut(Schema):
    """A mark and a remark that can be given again."""


@showing(overview.Activity, "problem_set students begun finished to_mark reviews")
class ActivityOut(Schema):
    """How far the class has got with a problem set."""


router.forward("GET /courses/{id:id}/comments", "list_reusable_comments", marks.comments, list[CommentOut])
router.forward("POST /submissions/{id:id}/marks", "mark_written_answer", marks.mark, NO_CONTENT, MarkIn)
router.forward("GET /courses/{id:id}/reviews", "list_open_reviews", reviews.open_reviews, list[ReviewOut])
router.forward("POST /questions/{id:id}/reviews", "ask_for_review", reviews.ask, ReviewOut, MessageIn)
router.forward("POST /reviews/{id:id}/reply", "reply_to_review", reviews.reply, ReviewOut, MessageIn)


@router.get("/questions/{id:id}/reviews", response=list[ReviewOut])
def list_own_reviews(request: Request, id: int) -> QuerySet[Review]:
    return reviews.reviews_of(reviews.reviewable(request.user, id))


@router.get("/courses/{id:id}/marking", response=QueueOut)
def list_written_answers(request: Request, id: int, page: Query[Paging.Input]) -> dict[str, Any]:
    """Lists the written answers that wait for a marker. The count and the paging are by question."""
    queue = waiting.queue(request.user, id)
    return {"items": waiting.waiting_in(list(queue[page.offset :][: page.limit])), "count": queue.count()}


@router.post("/items/{id:id}/marking/next", response=NextOut)
def take_next_answer(request: Request, id: int, start: int = 0) -> dict[str, Any]:
    """Holds for 15 minutes the next answer that nobody else holds, from the question `start` on."""
    answer, count = waiting.hand_out(request.user, id, start)
    return {"answer": answer, "count": count}


@router.get("/courses/{id:id}/activity", response=list[ActivityOut])
def list_activity(request: Request, id: int) -> list[overview.Activity]:
    return list(overview.activity(request.user, id, problem_sets_of(membership(request.user, id, STAFF))).values())
