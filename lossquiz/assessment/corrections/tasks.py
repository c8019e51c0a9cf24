"""A regrade, one batch of students at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from django.db import transaction

from lossquiz.assessment.corrections.models import Outcome, Regrade, RegradeJob, Remarked
from lossquiz.assessment.corrections.remarking import Changes, Remarking, effect_on, remark
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.marking import new_verdicts
from lossquiz.assessment.grading.models import Adjustment, Verdict
from lossquiz.assessment.grading.scoring import Work
from lossquiz.assessment.problemsets.access import lock
from lossquiz.assessment.problemsets.models import Event, Key, Purpose, Question, Retired
from lossquiz.core import sql
from lossquiz.core.ui.filters import points
from lossquiz.core.work.jobs import task_for


def _regrade(job_id: int) -> None:
    """Regrades one batch. It marks outside the transaction, and inside it only what was answered meanwhile."""
    job = RegradeJob.objects.select_related("regrade").filter(pk=job_id).first()
    if job is None:
        return
    regrade = job.regrade
    known: dict[int, Changes] = defaultdict(dict)  # by assignment
    previewed = Remarked.objects.filter(assignment__in=job.assignment_ids, regrade=regrade)
    known.update(previewed.values_list("assignment_id", "changes"))

    def remarked(question: Question, work: Work, key: Key) -> Remarking:
        return remark(regrade, question, work, key, known[question.assignment_id])

    questions = _questions(job)
    keys = _keys(questions)
    done = {each.pk: remarked(each, work, keys[each.pk]) for each, work in _with_work(questions)}
    if not regrade.applied_at:
        outcomes, _ = _outcomes(regrade, list(done.values()))
        with transaction.atomic():
            if RegradeJob.finish(job_id):
                Outcome.objects.bulk_create(outcomes)
                sql.insert_all([Remarked(regrade=regrade, assignment_id=id, changes=own) for id, own in known.items()])
        return
    with transaction.atomic():
        if not RegradeJob.finish(job_id):
            return
        lock(job.assignment_ids)
        questions = _questions(job)
        remarkings = [
            done[each.pk]
            if each.pk in done and done[each.pk].before == work
            else remarked(each, work, records.key_in_force(each))
            for each, work in _with_work(questions)
        ]
        outcomes, floors = _outcomes(regrade, remarkings)
        Outcome.objects.bulk_create(outcomes)
        _write(regrade, remarkings, floors, outcomes)
        records.rescore(questions)
        previewed.delete()


def _questions(job: RegradeJob) -> list[Question]:
    # Given the item too, SQLite would go through the whole class's questions for each batch.
    found = Question.objects.filter(assignment__in=job.assignment_ids).exclude(retired=Retired.VOIDED)
    rows = found.exclude(purpose=Purpose.PRACTICE).values_list("pk", "item_id")
    chosen = Question.objects.filter(pk__in=[id for id, item_id in rows if job.regrade.item_id in (None, item_id)])
    return records.many(chosen.select_related("dataset").order_by("assignment_id", "item_id", "purpose", "number"))


def _keys(questions: Sequence[Question]) -> dict[int, Key]:
    return {key.question_id: key for key in Key.objects.filter(question__in=questions).order_by("pk")}


def _with_work(questions: Sequence[Question]) -> Iterator[tuple[Question, Work]]:
    return zip(questions, (versions[-1] for versions in records.versions_of(questions)), strict=True)


def _outcomes(regrade: Regrade, remarkings: Sequence[Remarking]) -> tuple[list[Outcome], list[Adjustment]]:
    """An outcome for each student who is affected, and the floors that keep a question's points from falling."""
    sums: dict[int, list[Fraction]] = defaultdict(lambda: [Fraction(0)] * 3)
    floors = []
    graded = (each for each in remarkings if each.question.purpose == Purpose.GRADED)
    for _, group in groupby(graded, lambda each: (each.question.assignment_id, each.question.item_id)):
        versions = list(group)
        question, effect = versions[-1].question, effect_on(regrade, versions)
        before, after = effect.before, effect.after
        for version, floor in effect.floors:
            parts = {id: str(points) for id, points in floor.parts.items()}
            floors.append(Adjustment(question=version, points="0", parts=parts, is_floor=True, reason=floor.reason))
        if question.item.dropped:
            before = after = Fraction(question.item.worth)
        total = sums[question.assignment.member_id]
        total[:] = total[0] + before, total[1] + after, total[2] + sum(each.is_stale for each in versions)
    outcomes = [
        Outcome(regrade=regrade, member_id=member_id, before=str(before), after=str(after), stale_keys=int(stale))
        for member_id, (before, after, stale) in sums.items()
        if before != after or stale
    ]
    return outcomes, floors


def _write(
    regrade: Regrade, remarkings: Sequence[Remarking], floors: list[Adjustment], outcomes: Sequence[Outcome]
) -> None:
    Key.objects.bulk_create(each.key for each in remarkings if each.key.pk is None)
    Verdict.objects.bulk_create(
        verdict
        for each in remarkings
        for verdict in new_verdicts(each.before.answers, each.after.answers, each.key, regrade.by_id)
    )
    Adjustment.objects.bulk_create(floors)
    students = {each.question.assignment.member_id: each.question.student_id for each in remarkings}
    Event.objects.bulk_create(
        Event(
            problem_set_id=regrade.problem_set_id,
            student_id=students[each.member_id],
            by_id=regrade.by_id,
            text=f"The regrade {'added' if each.gain > 0 else 'took away'} {points(abs(each.gain))} points.",
        )
        for each in outcomes
        if each.gain
    )


regrade_batches = task_for(RegradeJob, _regrade)
