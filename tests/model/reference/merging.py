"""One student from two accounts."""

from dataclasses import replace

from tests.model.reference import timing


def has_work(student):
    worked = any(each.answers or each.draft or each.hints for each in student.versions())
    return worked or bool(student.started_at)


def merge(course, kept, other, keeps_own):
    stands, yields = (kept, other) if keeps_own else (other, kept)
    merged = replace(stands, name=kept.name, excused=kept.excused or other.excused)
    is_over = course.is_exam and stands.started_at and timing.is_closed(course, stands)
    may_still_sit = not (stands.started_at or yields.started_at or timing.is_closed(course, yields))
    with timing.changing_time(course, [merged], by_name=may_still_sit):
        merged.factor = max(kept.factor, other.factor)
        for name in () if is_over else ("due_at", "late_days", "extra_minutes", "extra_attempts"):
            if granted := [getattr(each, name) for each in (kept, other) if getattr(each, name)]:
                setattr(merged, name, max(granted))
    course.students = [merged if each is kept else each for each in course.students if each is not other]
    return merged
