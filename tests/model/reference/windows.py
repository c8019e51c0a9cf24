"""Whose dates a student has: their own, their sitting's or the class's."""

from dataclasses import replace


def _sitting(course, student):
    section = student.section if student.kept_section is None else student.kept_section
    named = [each for each in course.sittings if each["name"] == student.group]
    return next(iter(named or [each for each in course.sittings if section in each["sections"]]), {})


def usual(course, student, date):
    return _sitting(course, student).get(date) or getattr(course.policy, date)


def opening(course, student):
    return student.opens_at or usual(course, student, "opens_at")


def due_date(course, student):
    """An extension gives way to a later date for the class. A window of their own, or an earlier date, does not."""
    if student.due_at and (student.opens_at or student.is_early):
        return student.due_at
    return max(filter(None, (usual(course, student, "due_at"), student.due_at)), default=None)


def is_given(course, student):
    return bool(not course.only_sittings or _sitting(course, student) or student.opens_at or student.due_at)


def is_left_out(course, student):
    """Of their total."""
    return student.excused or not is_given(course, student)


def of(course, student):
    return opening(course, student), due_date(course, student), is_given(course, student)


def move(course, student, section):
    moved = replace(student, section=section)
    stays = student.started_at or (student.has_begun and not is_given(course, moved))
    if course.sittings and stays and student.kept_section is None:
        student.kept_section = student.section
    student.section = section
