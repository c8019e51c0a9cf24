from collections.abc import Sequence

from django import template

from lossquiz.assessment.classroom.coursework import Task
from lossquiz.assessment.marking.overview import Activity, activity
from lossquiz.courses.models import Membership

register = template.Library()


@register.simple_tag
def with_activity(tasks: Sequence[Task], member: Membership) -> list[tuple[Task, Activity | None]]:
    """Each task, and for the staff how far the class has got with it."""
    found = activity(member.user, member.course_id, [task.set for task in tasks]) if member.is_staff else {}
    return [(task, found.get(task.set.pk)) for task in tasks]
