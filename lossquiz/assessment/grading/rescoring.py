"""Brings cached scores and the drafts' deadlines into line with new terms."""

from typing import Any

from django.db import transaction

from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.models import Adjustment, Draft, RescoreJob
from lossquiz.assessment.grading.signals import score_changed
from lossquiz.assessment.problemsets.access import lock
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet, Purpose, Question
from lossquiz.core.celery import app
from lossquiz.core.work import dispatch, sweeper

QUESTIONS_A_BATCH = 400


def follow_terms(problem_set: ProblemSet, assignment: Assignment | None, credit: bool, **_: Any) -> None:
    """A small class is done at once. The rest of a large one is left to the workers, so that no answer waits."""
    if credit:
        first, *rest = (
            [[assignment.pk]]
            if assignment
            else in_batches(problem_set, QUESTIONS_A_BATCH // (problem_set.size or 1)) or [[]]
        )
        _rescore(first)
        jobs = RescoreJob.objects.bulk_create(RescoreJob(problem_set=problem_set, assignment_ids=ids) for ids in rest)
        if jobs:
            transaction.on_commit(lambda: dispatch.in_background(rescore_batches, [job.pk for job in jobs]))
    if not assignment:
        _follow_worths(problem_set)
    student_ids = assignment and [assignment.member.user_id]
    score_changed.send(ProblemSet, problem_set_id=problem_set.pk, student_ids=student_ids)


def _follow_worths(problem_set: ProblemSet) -> None:
    """A cached credit is a share of the worth, and rulings are in points, so these few cannot wait for a worker."""
    ruled = Adjustment.objects.filter(question__item__problem_set=problem_set).values_list("question__assignment")
    ids = sorted({id for (id,) in ruled})
    for start in range(0, len(ids), QUESTIONS_A_BATCH):
        _rescore(ids[start : start + QUESTIONS_A_BATCH])


def in_batches(problem_set: ProblemSet, size: int) -> list[list[int]]:
    ids = list(problem_set.assignments.order_by("pk").values_list("pk", flat=True))
    return [ids[start : start + max(size, 1)] for start in range(0, len(ids), max(size, 1))]


@app.task  # type: ignore[untyped-decorator]
def rescore_batches(job_ids: list[int]) -> None:
    for id in job_ids:
        RescoreJob.attempt(id, _rescore_batch)


@transaction.atomic
def _rescore_batch(job_id: int) -> None:
    job = RescoreJob.objects.filter(pk=job_id).first()
    if job and RescoreJob.finish(job_id):
        _rescore(job.assignment_ids)


def _rescore(assignment_ids: list[int]) -> None:
    lock(assignment_ids)
    found = Question.objects.filter(assignment__in=assignment_ids, retired="").exclude(purpose=Purpose.PRACTICE)
    questions = list(records.for_scoring(found).defer("text", "figures", "given"))
    records.rescore(questions)
    drafts = [question.draft for question in questions if hasattr(question, "draft")]
    for draft in drafts:
        draft.leased_until = draft.question.terms.hand_in_at(draft.told, draft.saved_at)
    Draft.objects.bulk_update(drafts, ["leased_until"])


sweeper.watch(RescoreJob, rescore_batches)
