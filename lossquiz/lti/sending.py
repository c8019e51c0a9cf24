"""Brings cells of an LMS's gradebook up to date. Only the holder of a site's lease does this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from django.db import transaction
from django.utils import timezone

from lossquiz.assessment.grading.totals import Grade, grades
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.lti import addresses, advantage, work_done
from lossquiz.lti.models import Link, Scope, Score, ScoreJob, State
from lossquiz.lti.outbound import LmsError
from lossquiz.lti.work_done import Work

BATCH = 50
MOST_FAILURES, LONGEST_DELAY_SECONDS = 100, 3600  # together, about three and a half days
APART = timedelta(seconds=1)  # Moodle compares timestamps in whole seconds
MEDIA_TYPE = "application/vnd.ims.lis.v1.score+json"
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
UNGRADABLE = "Check that the LMS can grade this student, that the assignment is published, and that the course is open."
ADVICE = {
    **dict.fromkeys([400, 403, 422], UNGRADABLE),
    404: "The column may have been deleted, or the course ended, or the student removed.",
    412: "The column belongs to another tool.",
}


@dataclass(frozen=True)
class Target:
    """What a cell should hold, and when the passing of time could change that."""

    state: State
    points: float | None = None
    out_of: float | None = None
    until: datetime | None = None
    submitted_at: datetime | None = None
    may_stay: float | None = None  # points that are never sent, and are right if 0.1.0 sent them


@dataclass(frozen=True)
class Cell:
    score: Score
    target: Target
    job_ids: list[int]

    @property
    def needs_call(self) -> bool:
        score, target = self.score, self.target
        if target.points is None:  # a score that no longer stands is taken back
            return score.points not in (None, target.may_stay) and target.state != State.LEFT
        return not score.is_confirmed or (score.points, score.out_of) != (target.points, target.out_of)

    def record(self, **fields: Any) -> None:
        Score.objects.filter(pk=self.score.pk).update(**fields)


def due_cells(site_id: int) -> list[Cell]:
    """The next batch of cells to look at.

    The jobs are read before the grades. A later change therefore has a job that outlives this batch.
    """
    job_ids: dict[int, list[int]] = {id: [] for id in ScoreJob.due(site_id).values_list("score", flat=True)[:BATCH]}
    for id, score_id in ScoreJob.objects.filter(score__in=job_ids).values_list("pk", "score"):
        job_ids[score_id].append(id)
    scores = Score.objects.filter(pk__in=job_ids).select_related("link__platform", "person__member").order_by("link")
    cells = {
        score.pk: Cell(score, target, job_ids[score.pk])
        for link, column in groupby(scores, lambda score: score.link)
        for score, target in _target_in(link, list(column))
    }
    return [cells[id] for id in job_ids if id in cells]


def _target_in(link: Link, scores: Sequence[Score]) -> Iterator[tuple[Score, Target]]:
    published = ProblemSet.objects.filter(pk=link.problem_set_id or 0).exclude(published_at=None)
    problem_set = published.select_related("course").prefetch_related("items").first()
    members = {score.pk: score.person.member for score in scores if score.person.member}
    found = grades([problem_set], members.values()) if problem_set else {}
    work = work_done.by_student(problem_set, members.values()) if problem_set else {}
    for score in scores:
        member, person = members.get(score.pk), score.person
        is_enrolled = member and not (member.is_staff or member.dropped_at) and person.is_learner and person.is_active
        if not (member and is_enrolled and link.column_key):
            yield score, Target(State.LEFT)
        elif problem_set and problem_set.is_graded and problem_set.points:
            yield score, _target(found[member.user_id, problem_set.pk], work.get(member.user_id, Work()), problem_set)
        else:
            yield score, Target(State.NOTHING)


def _target(grade: Grade, work: Work, problem_set: ProblemSet) -> Target:
    if grade.excused:
        return Target(State.EXCUSED)
    shown_at, now = grade.shown_at, timezone.now()  # first, as it is gone once that moment passes
    if grade.withheld:
        return Target(State.WITHHELD, until=shown_at)
    if grade.points is not None and work.accounts_for(grade.points):
        points = round(float(grade.points), 6)
        return Target(State.SENT, points, float(problem_set.points), submitted_at=work.first_at)
    # Nothing is sent. It would replace an excuse made in the LMS, which Canvas does not let a tool read.
    is_closed = grade.closes_at is not None and grade.closes_at < now
    may_stay = round(float(grade.points or 0), 6) if is_closed or grade.points is not None else None
    if grade.pending:
        return Target(State.NOTHING, until=now + timedelta(minutes=1), may_stay=may_stay)
    if is_closed:
        return Target(State.MISSING, may_stay=may_stay)
    return Target(State.NOTHING, until=grade.closes_at, may_stay=may_stay)


def send(cell: Cell) -> None:
    """Sends one score. A transient error is recorded and then raised, as the whole site should wait after one."""
    score, target, now = cell.score, cell.target, timezone.now()
    if score.stamped_at and now < score.stamped_at + APART:
        _replace_jobs([(cell, score.stamped_at + APART)])
        return
    trying = {} if target.points is None else {"points": target.points, "out_of": target.out_of}
    cell.record(**trying, is_confirmed=False, stamped_at=now)
    submitted_at = None if score.is_submitted else target.submitted_at
    url = addresses.extended(score.link.column_url, "scores")
    try:
        advantage.call(score.link.platform, Scope.SCORES, url, MEDIA_TYPE, _message(score, target, now, submitted_at))
    except LmsError as fault:
        if submitted_at and fault.answer == 422 and "attempts" in str(fault):  # Canvas still takes a score alone
            cell.record(is_submitted=True, points=score.points, out_of=score.out_of)
            _replace_jobs([(cell, now + APART)])
            return
        _record_failure(cell, fault)
        if fault.is_transient:
            raise
    else:
        with transaction.atomic():
            is_submitted = score.is_submitted or submitted_at is not None
            cell.record(points=target.points, out_of=target.out_of, is_confirmed=True, is_submitted=is_submitted)
            settle([cell])


def settle(cells: Sequence[Cell]) -> None:
    """Records the state of cells that already hold what they should."""
    for state in {cell.target.state for cell in cells}:
        alike = [cell for cell in cells if cell.target.state == state]
        with transaction.atomic(savepoint=False):
            Score.objects.filter(pk__in=[cell.score.pk for cell in alike]).update(state=state, cause="", failures=0)
            _replace_jobs([(cell, cell.target.until) for cell in alike])


def give_way(link: Link) -> None:
    """Sends a link's scores to the back of the queue, as the fault may be its column's and not the whole site's."""
    ScoreJob.due(link.platform.site_id).filter(score__link=link).update(leased_until=timezone.now())


@transaction.atomic
def _record_failure(cell: Cell, fault: LmsError) -> None:
    score, cause = cell.score, f"{fault} {'' if fault.is_transient else ADVICE.get(fault.answer, '')}".strip()
    if fault.is_transient and score.failures + 1 < MOST_FAILURES:
        cell.record(state=State.RETRYING, cause=cause, failures=score.failures + 1)
        delay = timedelta(seconds=min(1.5**score.failures, LONGEST_DELAY_SECONDS))
        _replace_jobs([(cell, timezone.now() + delay)])
        return
    cell.record(state=State.FAILED, cause=cause, failures=0)
    if not fault.is_transient:  # a plain refusal, so the LMS holds what it did
        cell.record(points=score.points, out_of=score.out_of)
    _replace_jobs([(cell, cell.target.until)])


@transaction.atomic(savepoint=False)
def _replace_jobs(plans: Sequence[tuple[Cell, datetime | None]]) -> None:
    ScoreJob.objects.filter(pk__in=[id for cell, _ in plans for id in cell.job_ids]).delete()
    ScoreJob.objects.bulk_create(
        ScoreJob(site_id=cell.score.link.platform.site_id, score=cell.score, leased_until=at)
        for cell, at in plans
        if at
    )


def _message(score: Score, target: Target, stamp: datetime, submitted_at: datetime | None) -> dict[str, Any]:
    """The score as the LMS takes it.

    Canvas needs one submission for a module's "must submit". Each further one would use up an attempt.
    """
    message = {"userId": score.person.sub, "timestamp": _moment(stamp), CANVAS_SUBMISSION: {"new_submission": False}}
    if target.points is None or target.out_of is None:
        return message | {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
    if submitted_at:
        message["submission"] = {"submittedAt": _moment(submitted_at)}
        message[CANVAS_SUBMISSION] = {"new_submission": True, "submitted_at": _moment(submitted_at)}
    scale = 1 if target.out_of.is_integer() else 100  # Open edX takes only a whole maximum
    numbers = {"scoreGiven": round(target.points * scale, 6), "scoreMaximum": round(target.out_of * scale)}
    return message | numbers | {"activityProgress": "Completed", "gradingProgress": "FullyGraded"}


def _moment(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
