"""From the parts' credit to points, with the staff's decisions. Rule 2 holds as they are kept apart."""

from contextlib import contextmanager
from fractions import Fraction

from tests.model.reference import timing
from tests.model.reference.attempts import parts_of
from tests.model.reference.marks import worth_of
from tests.model.reference.records import WRITTEN, Timing


def scored_versions(course, student, item):
    """Each version's parts. Rule 6: a part that was left wrong counts on new numbers only with all the rest."""
    missed, scored = set(), []
    for version in student.work[item.id].versions:
        parts = parts_of(course, student, item, version)
        marked = {id: part for id, part in parts.items() if id != WRITTEN}
        if course.policy.limit_guessing and not all(part.right for part in marked.values()):
            for id in missed:
                parts[id].credit = Fraction(0)
        missed |= {id for id, part in marked.items() if part.wrong and not part.right}
        scored.append(parts)
    return scored


def _earned(item, parts):
    return {id: part.credit * worth_of(item, id) for id, part in parts.items()}


def _answered_points(course, student, item):
    """Of the best version, or the last that was answered on time. Kept points are a floor under each part."""
    total = 0
    for version, parts in zip(student.work[item.id].versions, scored_versions(course, student, item), strict=True):
        kept = dict(version.kept)
        if WRITTEN in kept:
            kept[WRITTEN] *= parts_of(course, student, item, version, written_worth=kept[WRITTEN])[WRITTEN].credit
        own = sum(max(points, kept.get(id, 0)) for id, points in _earned(item, parts).items())
        replaces = course.policy.counts == "last" and any(part.on_time for part in parts.values())
        total = own if replaces else max(total, own)
    return total


def has_begun(course, student):
    answers = [each for version in student.versions() for each in (*version.answers, version.draft) if each]
    return student.has_begun or any(timing.counted_timing(course, student, a) <= Timing.LATE for a in answers)


def question_points(course, student, item):
    if not item.worth or (item.dropped and not course.policy.draw):
        return 0
    if item.dropped and has_begun(course, student):
        return item.worth
    override = student.work[item.id].override
    return _answered_points(course, student, item) if override is None else override


def points_of(course, student):
    return sum(question_points(course, student, course.items[id]) for id in student.work)


@contextmanager
def keeping_points(course, item):
    """Round a regrade by which no score may fall."""

    def held():
        """By part. What is held of a written part that was answered is its worth."""
        for student in course.students:
            if item.id in student.work:
                versions = student.work[item.id].versions
                for version, parts in zip(versions, scored_versions(course, student, item), strict=True):
                    is_written = any(WRITTEN in answer.texts for answer in version.answers)
                    yield version, _earned(item, parts) | ({WRITTEN: worth_of(item, WRITTEN)} if is_written else {})

    before = list(held())
    yield
    for (version, had), (_, has) in zip(before, held(), strict=True):
        version.kept |= {id: max(had[id], version.kept.get(id, 0)) for id in had if has[id] < had[id]}


def forget_promises(course, item):
    """A regrade marks every stored answer again."""
    for student in course.students:
        for version in student.work[item.id].versions if item.id in student.work else ():
            for answer in version.answers:
                answer.promised = frozenset()
