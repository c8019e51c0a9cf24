"""One student from two accounts."""

from dataclasses import replace

from tests.model.reference import timing, windows


def has_work(student):
    worked = any(each.answers or each.draft or each.hints for each in student.versions())
    return worked or bool(student.started_at)


def _take_window(course, merged, other):
    """The other account's group and dates, unless they replace later ones or cut begun work short."""
    is_later = other.due_at and (not merged.due_at or other.due_at > merged.due_at)
    dates = {name: getattr(other, name) for name in ("opens_at", "due_at", "is_early")}
    has_dates = merged.opens_at or merged.due_at
    for taken in {} if merged.group else {"group": other.group}, dates if is_later or not has_dates else {}:
        was, now = (windows.due_date(course, each) for each in (merged, replace(merged, **taken)))
        if not (merged.has_begun and windows.usual(course, merged, "due_at") and now and now < was):
            vars(merged).update(taken)


def merge(course, kept, other, keeps_own):
    stands, yields = (kept, other) if keeps_own else (other, kept)
    section = kept.section or other.section
    own = stands.section
    windows.move(course, stands, section)
    stands.section = own
    merged = replace(stands, name=kept.name, excused=kept.excused or other.excused)
    is_over = course.is_exam and stands.started_at and timing.is_closed(course, stands)
    may_still_sit = not (stands.started_at or yields.started_at or timing.is_closed(course, yields))
    with timing.changing_time(course, [merged], by_name=may_still_sit):
        merged.factor = max(kept.factor, other.factor)
        merged.section = section
        if not is_over:
            _take_window(course, merged, yields)
        for name in () if is_over else ("late_days", "extra_minutes", "extra_attempts"):
            if granted := [getattr(each, name) for each in (kept, other) if getattr(each, name)]:
                setattr(merged, name, max(granted))
    course.students = [merged if each is kept else each for each in course.students if each is not other]
    return merged
