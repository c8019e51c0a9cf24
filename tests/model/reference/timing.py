"""When a student's work is due, when it closes, and when they see their verdicts."""

from contextlib import contextmanager
from datetime import UTC, timedelta
from zoneinfo import ZoneInfo

from tests.model.reference.records import Timing

ZONE = ZoneInfo("Europe/Berlin")


def days_after(moment, days):
    return moment and (moment.astimezone(ZONE) + timedelta(days=days)).astimezone(UTC)


def _own_date(course, student):
    return max(filter(None, (course.policy.due_at, student.due_at)), default=None)


def clock_end(course, student):
    """Of an exam, by today's terms alone."""
    plain = course.policy.minutes or 0
    extra = timedelta(minutes=float(plain * (student.factor - 1) + student.extra_minutes))
    date = _own_date(course, student)
    ends = date, plain and student.started_at and student.started_at + timedelta(minutes=plain)
    return min((end + extra for end in ends if end), default=None)


def due_at(course, student):
    if course.is_exam:
        return student.handed_in_at or student.ended_at or clock_end(course, student)
    return days_after(_own_date(course, student), student.late_days)


def closes_at(course, student):
    return days_after(due_at(course, student), 0 if course.is_exam else course.policy.late_window)


def timing_at(course, student, moment):
    due = due_at(course, student)
    if due is None or moment <= due:
        return Timing.ON_TIME
    return Timing.LATE if moment <= closes_at(course, student) else Timing.CLOSED


def timing_now(course, student):
    """An exam that was ended stays over if the clock steps back."""
    return Timing.CLOSED if student.handed_in_at or student.ended_at else timing_at(course, student, course.now)


def is_closed(course, student):
    return timing_now(course, student) is Timing.CLOSED


def is_open(course, student):
    return bool(student.started_at) or (course.policy.opens_at or course.now) <= course.now


def may_see_questions(course, student):
    return bool(student.started_at) if course.is_exam else is_open(course, student)


def is_withheld(course, student):
    """Verdicts wait for the student's own close, and then for a release or for everybody who is not excused."""
    policy, own = course.policy, closes_at(course, student)
    if policy.verdicts == "at_once":
        return False
    if own is None or course.now <= own:
        return True
    if policy.released_at and policy.released_at < course.now:
        return False
    if policy.verdicts == "on_release" or not policy.due_at:
        return policy.verdicts == "on_release"
    others = [closes_at(course, each) for each in course.students if not each.excused]
    return course.now <= max([days_after(policy.due_at, policy.late_window), *others])


def told_now(course, student):
    """What the student is told of an answer that they send now."""
    shown = course.policy.verdicts != "at_once" and not is_withheld(course, student)
    if shown or (course.is_exam and is_closed(course, student)):
        return Timing.NEVER
    return timing_at(course, student, course.now)


def counted_timing(course, student, answer):
    """Rule 1: the better of what they were told and what holds today."""
    if answer.told is Timing.NEVER:
        return Timing.NEVER
    return min(answer.told, timing_at(course, student, answer.at))


@contextmanager
def changing_time(course, students, *, reopen=False, by_name=False):
    """Rule 3: a running clock moves, though not into the past, and a finished exam is left alone unless asked."""
    before = [(each, is_closed(course, each), due_at(course, each)) for each in students if course.is_exam]
    date = course.policy.due_at
    yield
    for student, was_closed, end in before:
        new_end = clock_end(course, student)
        has_time = new_end is None or new_end >= course.now
        is_asked = by_name or (reopen if student.started_at else course.policy.due_at != date)
        if student.handed_in_at:
            continue
        if not was_closed:
            student.ended_at = None if has_time or not student.started_at else course.now
        elif has_time and is_asked:
            student.ended_at = None
        else:
            student.ended_at = end


def grant(course, student, restart=False, **exceptions):
    """More time for one student reopens their exam."""
    date, minutes = exceptions.get("due_at"), exceptions.get("extra_minutes", 0)
    is_more = (date and (not student.due_at or date > student.due_at)) or minutes > student.extra_minutes
    with changing_time(course, [student], by_name=restart or is_more):
        vars(student).update(exceptions)
        if restart:
            student.started_at = student.handed_in_at = student.ended_at = None
