from django.db import transaction

from exercises.questions.marking import mark
from lossquiz.celery import app
from lossquiz.grading import records
from lossquiz.grading.models import GradingJob, Verdict
from lossquiz.problemsets.models import Key, Question
from lossquiz.work import sweeper


@app.task  # type: ignore[untyped-decorator]
def grade_submissions(submission_ids: list[int]) -> None:
    for id in submission_ids:
        GradingJob.attempt(id, _grade)


def _grade(submission_id: int) -> None:
    keys = Key.objects.filter(question__submissions=submission_id)
    key_id, key, question_id, parts, answers = keys.values_list(
        "pk", "parts", "question_id", "question__parts", "question__submissions__answers"
    ).latest()
    answered = [part for part in parts if part["id"] in answers]
    marked = {part["id"]: vars(mark(part, key[part["id"]], answers[part["id"]])) for part in answered}
    with transaction.atomic():
        records.lock(Question.objects.filter(pk=question_id))
        if GradingJob.finish(submission_id):
            Verdict.objects.create(submission_id=submission_id, key_id=key_id, parts=marked)
            records.cache_scores([question_id])


sweeper.watch(GradingJob, grade_submissions)
