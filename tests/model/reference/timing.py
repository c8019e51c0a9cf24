"""When a student's work is due, when it closes, and when they see their verdicts."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, timedelta
from zoneinfo import ZoneInfo

from tests.model.reference import windows
from tests.model.reference.records import Student, Timing

ZONE = ZoneInfo("Europe/Berlin")


def days_after(moment, days):
    return moment and (moment.astimezone(ZONE) + timedelta(days=days)).astimezone(UTC)


def clock_end(course, student):
    """Of an exam, by today's terms alone."""
    plain = course.policy.minutes or 0
    extra = timedelta(minutes=float(plain * (student.factor - 1) + student.extra_minutes))
    date = windows.due_date(course, student)
    ends = date, plain and student.started_at and student.started_at + timedelta(minutes=plain)
    return min((end + extra for end in ends if end), default=None)


def due_at(course, student):
    if course.is_exam:
        return student.handed_in_at or student.ended_at or clock_end(course, student)
    return days_after(windows.due_date(course, student), student.late_days)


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
    has_come = bool(student.started_at) or (windows.opening(course, student) or course.now) <= course.now
    return has_come and windows.is_given(course, student) and not (course.is_exam and student.excused)


def may_see_questions(course, student):
    return is_open(course, student) and bool(student.started_at or not course.is_exam)


def is_withheld(course, student):
    """Verdicts wait for the student's own close, and then for a release or for everybody who is not excused."""
    policy, own = course.policy, closes_at(course, student)
    if policy.verdicts == "at_once":
        return False
    if own is None or course.now <= own:
        return True
    if policy.released_at and policy.released_at < course.now:
        return False
    return policy.verdicts == "on_release" or any(course.now <= end for end in _awaited(course))


def _awaited(course):
    """The ends of the class, of each sitting and of each student. With no due date, only a later opening is awaited."""
    policy = course.policy
    typical = [Student("", {}, group=name) for name in ("", *(each["name"] for each in course.sittings))]
    for each in typical + course.students:
        opening, date, _ = windows.of(course, each)
        is_planned = policy.due_at or course.sittings or each.opens_at
        if is_planned and not windows.is_left_out(course, each) and (date or opening != policy.opens_at):
            yield closes_at(course, each) or opening + timedelta(minutes=policy.minutes or 0)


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
    dates = {each.name: windows.usual(course, each, "due_at") for each in students}
    yield
    for student, was_closed, end in before:
        new_end = clock_end(course, student)
        has_time = new_end is None or new_end >= course.now
        has_new_date = windows.usual(course, student, "due_at") != dates[student.name]
        is_asked = by_name or (reopen if student.started_at else has_new_date)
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
    new = replace(student, **exceptions)
    if restart and windows.is_given(course, replace(new, kept_section=None)):
        new.kept_section = None
    if (new.opens_at, new.due_at) != (student.opens_at, student.due_at):
        usual = windows.usual(course, new, "due_at")
        new.is_early = bool(new.due_at and usual and new.due_at < usual)
    is_later = new.due_at and (new.due_at > student.due_at if student.due_at else not new.is_early)
    was, now = (windows.due_date(course, each) for each in (student, new))
    may_start_later = not student.started_at and was and (not now or now > was)
    is_more = is_later or may_start_later or new.extra_minutes > student.extra_minutes
    with changing_time(course, [student], by_name=restart or is_more):
        vars(student).update(vars(new))
        if restart:
            student.started_at = student.handed_in_at = student.ended_at = None


def move_to_section(course, student, section):
    """Somebody who has not started an exam may sit it with their new section."""
    before = windows.of(course, student)
    windows.move(course, student, section)
    if windows.of(course, student) != before and not (
        student.started_at or is_closed(course, replace(student, ended_at=None))
    ):
        student.ended_at = None
