"""Marking written answers from a queue."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from exercises.questions.marking import Marking
from exercises.questions.model import marked_by_hand
from exercises.verdicts import Verdict
from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.access import stated, students_question
from lossquiz.assessment.corrections.models import Comment
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.access import in_full
from lossquiz.assessment.grading.attempts import Answer
from lossquiz.assessment.grading.models import CachedScore, Submission
from lossquiz.assessment.grading.scoring import score
from lossquiz.assessment.problemsets import history
from lossquiz.assessment.problemsets.access import lock
from lossquiz.assessment.problemsets.models import Purpose, Question, Retired, Topic
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF


@dataclass(frozen=True)
class Waiting:
    question: Question
    answer: Answer

    @property
    def prompt(self) -> str:
        return str(next(part["prompt"] for part in self.question.parts if part["id"] == self.answer.part))


def queue(user: User, course_id: int) -> QuerySet[Question]:
    """The questions that wait for a marker, item by item, so that like answers are read together."""
    membership(user, course_id, STAFF)
    # As a join, SQLite would go through all of the course's questions to find these few.
    unmarked = CachedScore.objects.filter(to_mark=True).values("question")
    found = Question.objects.filter(pk__in=unmarked, item__problem_set__course_id=course_id)
    counted = found.filter(purpose=Purpose.GRADED, item__dropped=False, assignment__member__dropped_at=None)
    return in_full(counted.exclude(retired=Retired.VOIDED)).order_by("item_id", "pk")


def waiting_in(questions: Sequence[Question]) -> list[Waiting]:
    works = zip(questions, records.work_on(questions), strict=True)
    return [Waiting(question, answer) for question, work in works for answer in score(work).to_mark]


def mark(
    user: User,
    submission_id: int,
    part: str,
    percent: int,
    comment: str = "",
    *,
    keep: bool = False,
    replaces: int | None = None,
) -> None:
    """Marks a written answer. To change another person's mark, name the per cent that it `replaces`.

    To `keep` the mark adds it to the course's reusable comments.
    """
    submission = get_object_or_404(Submission, pk=submission_id)
    question = students_question(user, submission.question_id)
    comment, problem_set = stated(comment, "comment", required=False), question.item.problem_set
    if part not in submission.answers or part not in marked_by_hand(question.parts):
        raise Refusal("This submission has no written answer to that part.")
    if not 0 <= percent <= 100:
        raise Refusal("The mark must be from 0 to 100 per cent.")
    marking = Marking(Verdict.CORRECT if percent else Verdict.INCORRECT, comment, percent=percent)
    with transaction.atomic():
        lock([question.assignment_id])
        last = submission.verdicts.filter(parts__has_key=part).select_related("by").order_by("pk").last()
        if last is None:  # or its first grading would come after this mark, and replace it
            raise Refusal("This submission is still being graded. Try again in a moment.", 409)
        if last.parts[part]["verdict"] == Verdict.INVALID:
            raise Refusal("That answer is empty, so there is nothing to mark.")
        earlier = None if last.parts[part]["verdict"] == Verdict.UNMARKED else last.parts[part]["percent"]
        if earlier is not None and last.by != user and earlier != replaces:
            who = last.by.name if last.by else "Somebody else"
            raise Refusal(f"{who} has marked this answer at {earlier}%, so yours, {percent}%, was not saved.", 409)
        submission.verdicts.create(key=question.keys.latest(), parts={part: vars(marking)}, by=user)
        records.cache_versions(question)
        instead = "" if earlier is None else f", in place of {earlier}%"
        said = f"Marked the written answer in “{question.item.title}” at {percent}%{instead}."
        history.record(problem_set, user, said, question.student_id, Topic.MARK)
        if keep and comment:
            Comment.objects.get_or_create(course=problem_set.course, percent=percent, text=comment)


def comments(user: User, course_id: int) -> QuerySet[Comment]:
    return membership(user, course_id, STAFF).course.comments.all()


def forget(user: User, comment_id: int) -> int:
    """Deletes a reusable comment, and gives its course's id. Marks that were given with it keep it."""
    comment = get_object_or_404(Comment, pk=comment_id)
    membership(user, comment.course_id, STAFF)
    comment.delete()
    return comment.course_id
