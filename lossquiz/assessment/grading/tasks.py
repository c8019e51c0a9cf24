from dataclasses import replace

from django.db import transaction

from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.abridging import spent
from lossquiz.assessment.grading.drafts import hand_in_if_due
from lossquiz.assessment.grading.marking import marked, new_verdicts
from lossquiz.assessment.grading.models import Draft, GradingJob, RescoreJob, Submission
from lossquiz.assessment.grading.rescoring import rescore_batch
from lossquiz.assessment.grading.scoring import Work
from lossquiz.assessment.problemsets.access import lock
from lossquiz.assessment.problemsets.models import Key, Question
from lossquiz.core import sql
from lossquiz.core.work.jobs import task_for

AT_A_TIME = 5  # submissions that are marked before any is saved
_ANSWERED = sql.Select(
    Question,
    "question.id = (SELECT question_id FROM grading_submission WHERE id = %s)",
    records.FOR_SCORING,
    records.SHOWN,
)
_LATER_KEY = "SELECT 1 FROM problemsets_key WHERE question_id = %s AND id > %s"


def _grade(submission_id: int) -> None:
    """Marks the submission, after any earlier ones that it may follow from. Each is saved, so none is marked twice.

    Marking happens outside the transaction, so it starts again if a regrade brought a new key meanwhile.
    """
    while found := _ANSWERED(submission_id):
        (question,) = found
        key, (work,) = records.key_in_force(question), records.work_on(found, abridged=True)
        waiting = {each.submission_id for each in work.answers if each.marking is None} | {submission_id}
        turn = sorted(id for id in waiting if id <= submission_id)[:AT_A_TIME]
        later = waiting.difference(turn)
        work = replace(work, answers=[each for each in work.answers if each.submission_id not in later])
        if _save(submission_id, question, key, work, marked(question, key, work), turn) and submission_id in turn:
            return


@transaction.atomic
def _save(submission_id: int, question: Question, key: Key, before: Work, after: Work, turn: list[int]) -> bool:
    lock([question.assignment_id])
    found = _ANSWERED(submission_id)
    if not found or sql.rows(_LATER_KEY, question.pk, key.pk):
        return False
    (question,), (work,) = found, records.work_on(found, abridged=True)
    # Another worker may have marked some of them meanwhile.
    new = {old: new for old, new in zip(before.answers, after.answers, strict=True) if old is not new}
    answers = [new.get(each, each) if each.marking is None or each.basis else each for each in work.answers]
    for verdict in new_verdicts(work.answers, answers, key):
        sql.insert(verdict)
    sql.change("DELETE FROM grading_gradingjob WHERE submission_id IN %s", turn)
    records.store_scores(found, [work := replace(work, answers=answers)])
    if ids := spent(work):
        Submission.objects.filter(pk__in=ids).update(is_spent=True)
    if question.retired:  # meanwhile, and the version after it carries its credit
        records.cache_versions(question)
    return True


grade_submissions = task_for(GradingJob, _grade)
hand_in_drafts = task_for(Draft, hand_in_if_due)
rescore_batches = task_for(RescoreJob, rescore_batch)
