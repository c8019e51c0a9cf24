from typing import Any

from django import template

from lossquiz.courses.forms import time_zones
from lossquiz.courses.models import Membership
from lossquiz.lti import contexts, people

register = template.Library()


@register.inclusion_tag("lti/questions.html")
def lms_questions(member: Membership) -> dict[str, Any]:
    """What an instructor has yet to say: who some students are, and which time zone the course is in."""
    if not member.is_instructor:
        return {}
    zones = time_zones() if contexts.lacks_time_zone(member.course) else []
    return {"count": people.undecided(member.course_id).count(), "zones": zones, "course": member.course}
