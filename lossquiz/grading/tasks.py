from django.db import transaction

from exercises.questions.marking import mark
from lossquiz.celery import app
from lossquiz.grading import records
from lossquiz.grading.models import GradingJob, Submission, Verdict
from lossquiz.problemsets.models import Key, Question
from lossquiz.work import sweeper


@app.task  # type: ignore[untyped-decorator]
def grade_submissions(submission_ids: list[int]) -> None:
    for id in submission_ids:
        GradingJob.attempt(id, _grade)


def _grade(submission_id: int) -> None:
    keys = Key.objects.filter(question__submissions=submission_id)
    key_id, key, question_id, parts, answers, arrived_at = keys.values_list(
        "pk",
        "parts",
        "question_id",
        "question__parts",
        "question__submissions__answers",
        "question__submissions__arrived_at",
    ).latest()
    before = Submission.objects.filter(question_id=question_id, arrived_at__lte=arrived_at).order_by(
        "-arrived_at", "-pk"
    )
    markings = mark([part | key[part["id"]] for part in parts], answers, before.values_list("answers", flat=True))
    marked = {part: vars(marking) for part, marking in markings.items()}
    with transaction.atomic():
        records.lock(Question.objects.filter(pk=question_id))
        if GradingJob.finish(submission_id):
            Verdict.objects.create(submission_id=submission_id, key_id=key_id, parts=marked)
            records.cache_scores([question_id])


sweeper.watch(GradingJob, grade_submissions)
