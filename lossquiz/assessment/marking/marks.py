"""Giving a written answer its mark: a per cent, or items of the rubric."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from exercises.questions.marking import Marking
from exercises.verdicts import Verdict
from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.access import stated, students_question
from lossquiz.assessment.corrections.models import Comment
from lossquiz.assessment.grading import models, records
from lossquiz.assessment.grading.attempts import Answer
from lossquiz.assessment.grading.models import Submission
from lossquiz.assessment.marking import rubrics
from lossquiz.assessment.marking.equal import counted, is_equal
from lossquiz.assessment.marking.storing import Given, store
from lossquiz.assessment.problemsets.access import lock
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF

MOST_EQUAL = 2000


def question_of(user: User, submission_id: int) -> Question:
    return students_question(user, get_object_or_404(Submission.objects.only("question"), pk=submission_id).question_id)


def written_answer(question: Question, submission_id: int, part: str) -> tuple[Answer, Fraction]:
    """The answer with its present mark, and its part's worth. Refuses one that cannot be marked."""
    (work,) = records.work_on([question])
    found = (each for each in work.priced_answers if (each.submission_id, each.part) == (submission_id, part))
    answer = next(found, None)
    if answer is None or not answer.is_written:
        raise Refusal("This submission has no written answer to that part.")
    if answer.marking is None:  # or its first grading would come after a mark, and replace it
        raise Refusal("This submission is still being graded. Try again in a moment.", 409)
    if answer.verdict == Verdict.INVALID:
        raise Refusal("That answer is empty, so there is nothing to mark.")
    return answer, work.worth_of(part)


def mark(
    user: User,
    submission_id: int,
    part: str,
    percent: int | None = None,
    comment: str = "",
    *,
    rubric: Collection[int] | None = None,
    equal: Sequence[int] = (),
    keep: bool = False,
    replaces: int | None = None,
) -> None:
    """Marks a written answer. To change another person's mark, name the per cent that it `replaces`.

    The submissions in `equal` get the same, if they have its text and its present mark.
    To `keep` a per cent adds it to the course's reusable comments.
    """
    question, comment = question_of(user, submission_id), stated(comment, "comment", required=False)
    if (percent is None) == (rubric is None):
        raise Refusal("Give either a per cent or items of the rubric.")
    if percent is not None and not 0 <= percent <= 100:
        raise Refusal("The mark must be from 0 to 100 per cent.")
    if len(equal) > MOST_EQUAL:
        raise Refusal(f"At most {MOST_EQUAL:,} answers are marked at once.")
    others = counted().filter(item=question.item_id, submissions__in=equal).exclude(pk=question.pk)
    with transaction.atomic():
        lock([question.assignment_id, *others.values_list("assignment", flat=True)])
        question = records.locked(question)
        answer, worth = written_answer(question, submission_id, part)
        if percent is None:
            marking: Marking = rubrics.marking(question.item_id, part, rubric or (), comment).at(worth)
        else:
            marking = Marking(Verdict.CORRECT if percent else Verdict.INCORRECT, comment, percent=percent)
        _require_seen(user, answer, replaces, percent)
        alike = _alike(answer, records.many(Question.objects.filter(pk__in=others)), set(equal))
        given = [Given(*each, marking) for each in [(question, answer), *alike]]
        store(user, given, _said)
        if keep and comment and percent is not None:
            Comment.objects.get_or_create(course=question.item.problem_set.course, percent=percent, text=comment)


def _require_seen(user: User, answer: Answer, replaces: int | None, percent: int | None) -> None:
    if answer.marking is None or answer.verdict == Verdict.UNMARKED or answer.marking.percent == replaces:
        return
    verdicts = models.Verdict.objects.filter(submission=answer.submission_id, parts__has_key=answer.part)
    if (by := verdicts.select_related("by").latest("pk").by) != user:
        who, yours = by.name if by else "Somebody else", "yours" if percent is None else f"yours, {percent}%,"
        raise Refusal(f"{who} has marked this answer at {answer.marking.percent}%, so {yours} was not saved.", 409)


def _alike(answer: Answer, questions: list[Question], wanted: set[int]) -> Iterator[tuple[Question, Answer]]:
    for question, work in zip(questions, records.work_on(questions), strict=True):
        for each in work.priced_answers:
            if each.submission_id in wanted and is_equal(answer, each) and each.marking == answer.marking:
                yield question, each


def _said(given: Given) -> str:
    before = given.answer.marking
    instead = f", in place of {before.percent}%" if before and before.verdict != Verdict.UNMARKED else ""
    return f"Marked the written answer in “{given.question.item.title}” at {given.marking.percent}%{instead}."


def comments(user: User, course_id: int) -> QuerySet[Comment]:
    membership(user, course_id, STAFF)
    return Comment.objects.filter(course=course_id)


def forget(user: User, comment_id: int) -> int:
    """Deletes a reusable comment, and gives its course's id. Marks that were given with it keep it."""
    comment = get_object_or_404(Comment, pk=comment_id)
    membership(user, comment.course_id, STAFF)
    comment.delete()
    return comment.course_id
