"""Appends marks, with their students' history and scores."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db.models import Max

from exercises.questions.marking import Marking
from lossquiz.accounts.models import User
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.attempts import Answer
from lossquiz.assessment.grading.models import Verdict
from lossquiz.assessment.grading.rubric_marks import RubricMark
from lossquiz.assessment.problemsets.models import Event, Key, Purpose, Question, Topic


class Given(NamedTuple):
    question: Question
    answer: Answer  # as it was marked before
    marking: Marking


def store(user: User, marks: Sequence[Given], said: Callable[[Given], str]) -> None:
    """The marks are all on one item, and the caller holds their assignments' locks."""
    if not marks:
        return
    item, questions = marks[0].question.item, [each.question for each in marks]
    keys = dict(Key.objects.filter(question__in=questions).values_list("question").annotate(Max("pk")))
    Verdict.objects.bulk_create(
        Verdict(
            submission_id=answer.submission_id,
            key_id=keys[question.pk],
            parts={answer.part: marking.stored() if isinstance(marking, RubricMark) else vars(marking)},
            by=user,
        )
        for question, answer, marking in marks
    )
    assignments = {each.assignment_id for each in questions}
    records.cache_scores(Question.objects.filter(assignment__in=assignments, item=item, purpose=Purpose.GRADED))
    told = dict.fromkeys((each.question.student_id, said(each)) for each in marks)
    Event.objects.bulk_create(
        Event(problem_set_id=item.problem_set_id, by=user, student_id=id, text=text, topic=Topic.MARK)
        for id, text in told
    )
