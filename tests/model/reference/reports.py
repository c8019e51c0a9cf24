"""What the staff's reports and the LMS should say."""

from types import SimpleNamespace

from tests.model.reference import points, timing, windows
from tests.model.reference.records import WRITTEN


def _parts(course, student, item):
    return [pair for parts in points.scored_versions(course, student, item) for pair in parts.items()]


def _counted_items(course, student):
    return [course.items[id] for id in student.work if not course.items[id].dropped]


def is_waiting(course, student):
    """For a marker."""
    items = [item for item in _counted_items(course, student) if item.worth]
    return any(part.unmarked for item in items for _, part in _parts(course, student, item))


def _is_stuck(course, student, item):
    versions = student.work[item.id].versions
    if course.is_exam or item.dropped or not versions:
        return False
    (version,), policy = versions, course.policy
    tried_again = version.options if policy.limit_guessing and policy.versions > 1 else ()  # with new numbers
    return any(
        len(set(part.wrong)) >= 3 or version.gave_up or (part.attempts_left == 0 and id not in tried_again)
        for id, part in _parts(course, student, item)
        if part.wrong and not (part.right or (id == WRITTEN and part.credit))
    )


def _first_try(course, item):
    """The share of answered parts whose first answer that counted was right."""
    firsts = {}
    for student in course.students:
        for id, part in _parts(course, student, item) if item.id in student.work else ():
            for _, (_, right) in sorted(zip(part.places, part.counted, strict=False)):
                if right is not None:
                    firsts.setdefault((student.name, id), right)
    return sum(firsts.values()) / len(firsts) if firsts else None


def insight(course):
    """Who is stuck is left open for those who have had new numbers."""
    single = [(each, id) for each in course.students for id, work in each.work.items() if len(work.versions) < 2]
    return SimpleNamespace(
        stuck={(student.name, id): _is_stuck(course, student, course.items[id]) for student, id in single},
        first_tries={id: _first_try(course, item) for id, item in course.items.items()},
        earned=sum(points.points_of(course, each) for each in course.students if not windows.is_left_out(course, each)),
    )


def in_the_lms(course, student):
    """The shares that its cell may hold, with None for an empty one."""
    if windows.is_left_out(course, student) or timing.is_withheld(course, student) or not course.total:
        return [None]
    share = points.points_of(course, student) / course.total
    items = [course.items[id] for id in student.work]
    has_answered = any(part.counted for item in items for _, part in _parts(course, student, item))
    if has_answered or any(work.override is not None for work in student.work.values()):
        return [share]
    return [None, share]  # a grade that nothing accounts for is not sent, but may stay
