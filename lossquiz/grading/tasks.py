from collections.abc import Iterator
from datetime import datetime

from django.db import transaction

from exercises.questions.marking import mark
from lossquiz.celery import app
from lossquiz.grading import records
from lossquiz.grading.models import GradingJob, Submission, Verdict
from lossquiz.problemsets.models import Question
from lossquiz.work import sweeper


@app.task  # type: ignore[untyped-decorator]
def grade_submissions(submission_ids: list[int]) -> None:
    for id in submission_ids:
        GradingJob.attempt(id, _grade)


def _grade(submission_id: int) -> None:
    found = Submission.objects.filter(pk=submission_id).order_by("-question__keys")
    answers, arrived_at, was_late, question_id, parts, key_id, key, purpose, attempts = found.values_list(
        "answers",
        "arrived_at",
        "was_late",
        "question_id",
        "question__parts",
        "question__keys",
        "question__keys__parts",
        "question__purpose",
        "question__item__problem_set__attempts",
    )[0]
    markings = mark(
        [part | key[part["id"]] for part in parts],
        answers,
        _earlier_answers(question_id, arrived_at, was_late),
        records.policy_for(purpose, attempts).attempts,
    )
    marked = {part: vars(marking) for part, marking in markings.items()}
    with transaction.atomic():
        records.lock(Question.objects.filter(pk=question_id))
        if GradingJob.finish(submission_id):
            Verdict.objects.create(submission_id=submission_id, key_id=key_id, parts=marked)
            records.cache_scores([question_id])


def _earlier_answers(question_id: int, arrived_at: datetime, was_late: bool) -> Iterator[dict[str, str]]:
    """Once a set has reopened, wrong answers from while it was closed took no attempt, and so are not followed."""
    earlier = Submission.objects.filter(question_id=question_id, arrived_at__lt=arrived_at).order_by("arrived_at", "pk")
    for answers, closed, marked in earlier.values_list("answers", "was_late", "verdicts__parts"):
        if closed and not was_late:
            yield {part: answers[part] for part, marking in (marked or {}).items() if marking["verdict"] == "correct"}
        else:
            yield answers


sweeper.watch(GradingJob, grade_submissions)
