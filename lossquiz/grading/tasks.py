from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from lossquiz.celery import app
from lossquiz.grading import records
from lossquiz.grading.attempts import Answer
from lossquiz.grading.marking import marked
from lossquiz.grading.models import GradingJob, Verdict
from lossquiz.prepared import prepared
from lossquiz.problemsets.access import lock
from lossquiz.problemsets.models import Key, Question
from lossquiz.work import sweeper


@app.task  # type: ignore[untyped-decorator]
def grade_submissions(submission_ids: list[int]) -> None:
    for id in submission_ids:
        GradingJob.attempt(id, _grade)


def _grade(submission_id: int) -> None:
    """Marking happens outside the transaction, so it starts again if a regrade brought a new key meanwhile."""
    while True:
        question, key = _question_and_key(submission_id)
        (work,) = records.work_on([question])
        sent = next(answer.arrived_at for answer in work.answers if answer.submission_id == submission_id)
        earlier = replace(work, answers=[answer for answer in work.answers if answer.arrived_at <= sent])
        answers = marked(question, key, earlier, lambda answer: answer.marking is None)
        with transaction.atomic():
            lock([question.assignment_id])
            question, latest = _question_and_key(submission_id)
            if latest.pk == key.pk:
                if GradingJob.finish(submission_id):
                    verdict_on([each for each in answers if each.submission_id == submission_id], key).save()
                    records.store_scores([question], records.work_on([question]))
                    if question.retired:  # meanwhile, and the version after it carries its credit
                        records.cache_versions(question)
                return


def _question_and_key(submission_id: int) -> tuple[Question, Key]:
    (question,) = _question_answered_by(submission_id)
    return question, records.key_in_force(question)


@prepared
def _question_answered_by(submission_id: int) -> QuerySet[Question]:
    return records.for_scoring(Question.objects.filter(submissions=submission_id)).defer("text", "given", "figures")


def verdict_on(answers: list[Answer], key: Key, by_id: int | None = None) -> Verdict:
    """Unsaved, for marked answers from one submission."""
    parts = {answer.part: vars(answer.marking) for answer in answers}
    return Verdict(submission_id=answers[0].submission_id, key=key, parts=parts, by_id=by_id)


sweeper.watch(GradingJob, grade_submissions)
