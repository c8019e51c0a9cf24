"""Brings cached scores and the drafts' deadlines into line with new terms."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction

from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.models import Adjustment, Draft, RescoreJob, Rubric, Submission
from lossquiz.assessment.grading.signals import score_changed
from lossquiz.assessment.problemsets.access import lock, lock_class
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet, Purpose, Question, Retired
from lossquiz.assessment.problemsets.terms import Circumstances, Timing, deadlines, own_window
from lossquiz.core.work import dispatch
from lossquiz.courses.models import Membership, Role

QUESTIONS_A_BATCH = 400


def follow_terms(problem_set: ProblemSet, assignment: Assignment | None = None, *, credit: bool = True) -> None:
    """Rescores the class, or one `assignment`. Call it in the transaction that changes terms, with the set locked.

    Without `credit`, the change is only to totals or to what is shown.
    """
    last_closes_at = _last_close(problem_set)
    moved, problem_set.last_closes_at = last_closes_at != problem_set.last_closes_at, last_closes_at
    if moved:
        problem_set.save(update_fields=["last_closes_at"])
    if assignment:
        follow_own_terms(assignment, credit=credit)
    else:
        if credit:
            _rescore_class(problem_set)
        else:
            _follow_rubrics(problem_set)
        _follow_worths(problem_set)
    if not assignment or (moved and problem_set.withholds):  # everybody's results may now wait for another moment
        score_changed.send(ProblemSet, problem_set_id=problem_set.pk, student_ids=None)


def follow_own_terms(assignment: Assignment, *, credit: bool = True) -> None:
    """Rescores one student after a change that touches nobody else, and so needs only the assignment's lock."""
    if credit:
        _rescore([assignment.pk])
    score_changed.send(ProblemSet, problem_set_id=assignment.problem_set_id, student_ids=[assignment.member.user_id])


def _last_close(problem_set: ProblemSet) -> datetime | None:
    """When the last student's time ends. A sitting counts even while it is empty, since people may yet join."""
    students = Membership.objects.filter(course_id=problem_set.course_id, role=Role.STUDENT, is_test=False)
    unassigned = students.exclude(assignments__problem_set=problem_set).values_list("time_factor", "section")
    assigned = problem_set.assignments.filter(member__in=students, excused=False)
    if not (problem_set.due_at or problem_set.sittings):  # so the only windows are students' own
        unassigned, assigned = unassigned.none(), assigned.exclude(opens_at=None)
    rows = assigned.values_list("member__time_factor", "member__section", *Circumstances._fields).distinct()
    cases = [Circumstances(), *(Circumstances(group=each.name) for each in problem_set.timetable)]
    cases += [Circumstances().of_member(*member) for member in unassigned.distinct()]
    cases += [Circumstances(*own).of_member(factor, section) for factor, section, *own in rows]
    return max(filter(None, (_close(problem_set, own) for own in cases)), default=None)


def _close(problem_set: ProblemSet, own: Circumstances) -> datetime | None:
    """When one person's time ends. Where their window has an opening and no end, the soonest that it can."""
    usual = problem_set.usual_window(own)
    window = own_window(usual, own)
    if not window.is_given or (window.due_at is None and window.opens_at == problem_set.opens_at):
        return None
    soonest = window.opens_at and window.opens_at + timedelta(minutes=problem_set.minutes or 0)
    return deadlines(problem_set, usual, own, problem_set.course.time_zone)[1] or soonest


def _rescore_class(problem_set: ProblemSet) -> None:
    """Rescores a small class at once. The rest of a large one is left to the workers, so that no answer waits."""
    first, *rest = in_batches(problem_set, QUESTIONS_A_BATCH // (problem_set.size or 1)) or [[]]
    _rescore(first)
    if jobs := RescoreJob.objects.bulk_create(RescoreJob(problem_set=problem_set, assignment_ids=ids) for ids in rest):
        dispatch.after_commit(RescoreJob, [job.pk for job in jobs])


def _follow_rubrics(problem_set: ProblemSet) -> None:
    """Rescores the questions with a rubric, whose marks are in points, in case a worth has changed."""
    if items := set(Rubric.objects.filter(item__problem_set=problem_set).values_list("item", flat=True)):
        lock_class(problem_set)
        records.rescore(records.many(Question.objects.filter(item__in=items, purpose=Purpose.GRADED)))


def _follow_worths(problem_set: ProblemSet) -> None:
    """Rescores at once those with rulings, which are in points, while a cached credit is a share of the worth."""
    ruled = Adjustment.objects.filter(question__item__problem_set=problem_set).values_list("question__assignment")
    ids = sorted({id for (id,) in ruled})
    for start in range(0, len(ids), QUESTIONS_A_BATCH):
        _rescore(ids[start : start + QUESTIONS_A_BATCH])


def in_batches(problem_set: ProblemSet, size: int) -> list[list[int]]:
    ids = list(problem_set.assignments.order_by("pk").values_list("pk", flat=True))
    return [ids[start : start + max(size, 1)] for start in range(0, len(ids), max(size, 1))]


@transaction.atomic
def rescore_batch(job_id: int) -> None:
    job = RescoreJob.objects.filter(pk=job_id).first()
    if job and RescoreJob.finish(job_id):
        _rescore(job.assignment_ids)


def _rescore(assignment_ids: list[int]) -> None:
    lock(assignment_ids)
    found = Question.objects.defer(*records.SHOWN).filter(
        assignment__in=assignment_ids, retired__in=["", Retired.RETRIED]
    )
    questions = records.many(found.exclude(purpose=Purpose.PRACTICE))
    _note_who_began(questions)
    records.rescore(questions)
    drafts = [question.draft for question in questions if hasattr(question, "draft")]
    for draft in drafts:
        draft.leased_until = draft.question.terms.hand_in_at(draft.told, draft.saved_at)
    Draft.objects.bulk_update(drafts, ["leased_until"])


def _note_who_began(questions: Sequence[Question]) -> None:
    """Marks as begun each student whose typing after the close is now covered by new time."""
    idle = {each.pk: each for each in questions if each.purpose == Purpose.GRADED and not each.assignment.has_begun}
    typed = [(id, each.draft.told, each.draft.saved_at) for id, each in idle.items() if hasattr(each, "draft")]
    typed += Submission.objects.filter(question__in=list(idle)).values_list("question", "told", "arrived_at")
    if began := {idle[id].assignment_id for id, told, at in typed if idle[id].terms.timing(told, at) <= Timing.LATE}:
        Assignment.objects.filter(pk__in=began).update(has_begun=True)
        for question in questions:
            question.assignment.has_begun |= question.assignment_id in began
