"""Each student's dates on a problem set, and the history's word to those whose dates have changed."""

from collections.abc import Mapping

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets import history
from lossquiz.assessment.problemsets.models import Assignment, Event, ProblemSet, Topic
from lossquiz.assessment.problemsets.windows import Window
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import Membership, Role

Windows = Mapping[int, Window]  # by student


def class_of(problem_set: ProblemSet) -> list[Assignment]:
    """Every student's assignment, unsaved for those who have none yet."""
    stored = {each.member_id: each for each in problem_set.assignments.all()}
    students = Membership.objects.filter(course_id=problem_set.course_id, role=Role.STUDENT).select_related("user")
    found = []
    for member in students.order_by("user__name", "pk"):
        found.append(assignment := stored.get(member.pk) or Assignment(problem_set=problem_set))
        assignment.member = member
    return found


def windows_of(problem_set: ProblemSet) -> Windows:
    return {each.member.user_id: each.window for each in class_of(problem_set)}


def record_for_class(problem_set: ProblemSet, by: User, text: str, before: Windows) -> None:
    """Records a change to the whole set. It is news only to the students whose own dates it moved."""
    after = windows_of(problem_set)
    moved = [id for id, window in after.items() if before.get(id, window) != window]
    is_for_all = bool(moved) and len(moved) == len(after)
    history.record(problem_set, by, text, topic=Topic.DATES if is_for_all else "")
    Event.objects.bulk_create(
        Event(problem_set=problem_set, by=by, student_id=id, topic=Topic.DATES, text=text)
        for id in ([] if is_for_all else moved)
        if (text := described(before[id], after[id], problem_set.course.time_zone))
    )


def described(before: Window, after: Window, zone: str) -> str:
    return f"Changed {'; '.join(history.differences(before._asdict(), after._asdict(), zone))}."


def require_given_if_begun(assignment: Assignment) -> None:
    if assignment.has_begun and not (assignment.excused or assignment.window.is_given):
        name = assignment.member.user.name
        raise Refusal(f"{name} has begun, and would lose their grade. Put them in a sitting, or excuse them.", 409)


def keep_section(assignment: Assignment, was: str, now: str) -> None:
    """Keeps the old section for a started exam, and for begun work that the new one is not given. The caller saves."""
    problem_set = assignment.problem_set
    if assignment.section is None and problem_set.sittings:
        window = problem_set.window(assignment.circumstances._replace(section=now))
        if assignment.started_at or (assignment.has_begun and not window.is_given):
            assignment.section = was
