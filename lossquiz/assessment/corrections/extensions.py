"""Dates of their own, extra attempts and excusal, for one student on one problem set."""

from typing import Any

from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.access import stated, students_assignment
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.problemsets import dates, exam_ends, history
from lossquiz.assessment.problemsets.access import editing, lock
from lossquiz.assessment.problemsets.models import Assignment, Topic
from lossquiz.assessment.problemsets.policy import require_likely
from lossquiz.assessment.problemsets.terms import NEVER
from lossquiz.assessment.problemsets.windows import Window
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import INSTRUCTORS

MOST = {"extra_attempts": 100, "extra_minutes": 10_000, "late_days": 365}


def grant(user: User, id: int, student_id: int, reason: str = "", restart: bool = False, **fields: Any) -> Assignment:
    """Sets the named exceptions for a student. To `restart` lets them start an exam again, with their answers kept."""
    assignment_id = students_assignment(user, id, student_id, INSTRUCTORS).pk
    reason = stated(reason, required=False)
    with editing(user, id) as problem_set:
        lock([assignment_id])
        assignment = Assignment.objects.select_related("member").get(pk=assignment_id)
        assignment.problem_set, before = problem_set, dict(vars(assignment))
        exam_ends.fix_ends([assignment])
        window = assignment.window
        fields |= {"started_at": None, "handed_in_at": None} if restart else {}
        vars(assignment).update(fields)
        if restart and assignment.section is not None:  # they join their present section, if it is given the exam
            moved = problem_set.window(assignment.circumstances._replace(section=assignment.member.section))
            assignment.section = None if moved.is_given else assignment.section
        if (assignment.opens_at, assignment.due_at) != (before["opens_at"], before["due_at"]):
            _take_dates(assignment)
        _validate(assignment)
        if problem_set.is_exam:
            _follow_clock(assignment, before, window, restart=restart)
        if said := history.differences(before, fields, problem_set.course.time_zone):
            assignment.save(update_fields=[*fields, "ended_at", "is_early", "section"])
            text = f"Changed {'; '.join(said)}. {reason}".strip()
            history.record(problem_set, user, text, student_id, Topic.DATES if assignment.window != window else "")
            follow_terms(problem_set, assignment)
    return assignment


def _follow_clock(assignment: Assignment, before: dict[str, Any], window: Window, *, restart: bool) -> None:
    """Fits a student's exam to their new exceptions. More time reopens it, or is refused if it cannot."""
    due_at, earlier = assignment.due_at, before["due_at"]
    is_later = due_at is not None and (due_at > earlier if earlier else not assignment.is_early)
    is_more = restart or is_later or assignment.extra_minutes > before["extra_minutes"]
    if not (is_more and (before["started_at"] or assignment.ended_at)):
        if not assignment.started_at and (assignment.window.due_at or NEVER) > (window.due_at or NEVER):
            exam_ends.resume(assignment)  # they missed an earlier window, and are back in the usual one
        exam_ends.cut_off([assignment])
    elif assignment.handed_in_at:
        raise Refusal("They have handed in, so this would give them no time. Let them start the clock again too.", 409)
    elif not exam_ends.resume(assignment):
        if assignment.started_at:
            raise Refusal(
                "Their time would still be over. Give enough to reach past now, or let them start again.", 409
            )
        raise Refusal(
            "The exam has closed, so they could not start it. Give them a due date that is still to come.", 409
        )


def _take_dates(assignment: Assignment) -> None:
    require_likely(assignment.opens_at, assignment.due_at)
    usual = assignment.usual_window.due_at
    assignment.is_early = bool(assignment.due_at and usual and assignment.due_at < usual)
    if assignment.window.is_empty:
        raise Refusal("The due date must come after the opening date. Give them both dates.")


def _validate(assignment: Assignment) -> None:
    dates.require_given_if_begun(assignment)
    if assignment.extra_minutes and not assignment.problem_set.is_exam:
        raise Refusal("Extra minutes are for an exam. Give another due date instead.")
    for name, most in MOST.items():
        if not 0 <= getattr(assignment, name) <= most:
            raise Refusal(f"The {name.replace('_', ' ')} must be from 0 to {most:,}.")
