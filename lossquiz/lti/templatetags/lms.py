from django import template

from lossquiz.courses.models import Membership
from lossquiz.lti import people

register = template.Library()


@register.inclusion_tag("lti/waiting.html")
def students_waiting(member: Membership) -> dict[str, int]:
    """A notice for instructors, since those students cannot get in meanwhile."""
    count = people.undecided(member.course_id).count() if member.is_instructor else 0
    return {"count": count, "course_id": member.course_id}
