"""A student asks for a second look, and the staff reply."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.access import stated
from lossquiz.assessment.corrections.models import Review
from lossquiz.assessment.grading.access import own_question
from lossquiz.assessment.problemsets.access import lock
from lossquiz.assessment.problemsets.models import Assignment, Event, Purpose, Question
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF

MOST_REVIEWS = 10


def reviewable(user: User, question_id: int) -> Question:
    """The user's own question, once its score and history may be shown to them."""
    question = own_question(user, question_id)
    if question.purpose != Purpose.GRADED:
        raise Refusal("This question is not for a grade.", 409)
    if question.terms.withholds_verdicts:
        raise Refusal("The results are not released yet.", 409)
    return question


def versions_of(question: Question) -> QuerySet[Question]:
    """The question with the versions that it replaced, or that replaced it."""
    return Question.objects.filter(assignment=question.assignment_id, item=question.item_id, purpose=Purpose.GRADED)


def reviews_of(question: Question) -> QuerySet[Review]:
    """The requests for review of every version of the question, so that new numbers lose none."""
    return Review.objects.filter(question__in=versions_of(question))


def read(question: Question) -> list[Review]:
    """Gives the student's requests for review, and marks the replies as read."""
    found = list(reviews_of(question).select_related("replied_by"))
    if unread := [each.pk for each in found if each.replied_at and not each.is_reply_read]:
        Review.objects.filter(pk__in=unread).update(is_reply_read=True)
    return found


def unread_replies(user: User, course_id: int | None) -> list[Review]:
    """The unread replies that the student can open, in one course or in all."""
    own = Question.objects.filter(student=user, purpose=Purpose.GRADED, assignment__member__dropped_at=None)
    found = Review.objects.filter(question__in=own, replied_at__isnull=False, is_reply_read=False)
    if course_id:
        found = found.filter(question__item__problem_set__course_id=course_id)
    # Most pages find none, and a join of all these takes longer to build than several small queries.
    found = found.prefetch_related("question__item__problem_set__course", "question__assignment__member")
    return [each for each in found if not each.question.terms.withholds_verdicts]


def ask(user: User, question_id: int, message: str) -> Review:
    question = reviewable(user, question_id)
    question.item.problem_set.course.require_current()
    if reviews_of(question).count() >= MOST_REVIEWS:
        raise Refusal(f"A question takes at most {MOST_REVIEWS} requests. Write to your instructor.", 429)
    with transaction.atomic():
        lock([question.assignment_id])
        if reviews_of(question).filter(replied_at=None).exists():
            raise Refusal("Your earlier request is still waiting for a reply.", 409)
        return question.reviews.create(message=stated(message, "message"))


def reply(user: User, id: int, message: str) -> Review:
    review = get_object_or_404(Review.objects.select_related("question__item__problem_set"), pk=id)
    membership(user, review.question.item.problem_set.course_id, STAFF)
    given = {"reply": stated(message, "reply"), "replied_by": user, "replied_at": timezone.now()}
    with transaction.atomic():
        if not Review.objects.filter(pk=id, replied_at=None).select_for_update():
            raise Refusal("Somebody has already replied to this request.", 409)
        for name, value in given.items():
            setattr(review, name, value)
        review.save(update_fields=given)
    return review


def open_reviews(user: User, course_id: int) -> QuerySet[Review]:
    membership(user, course_id, STAFF)
    found = Review.objects.filter(question__item__problem_set__course_id=course_id, replied_at=None)
    enrolled = found.filter(question__assignment__member__dropped_at=None)
    return enrolled.select_related("question__student", "question__item__problem_set")


def history(assignment: Assignment) -> QuerySet[Event]:
    """What was changed for everybody, and for this student."""
    events = Event.objects.filter(Q(student=None) | Q(student=assignment.member.user_id))
    return events.filter(problem_set=assignment.problem_set_id).select_related("by").order_by("pk")
