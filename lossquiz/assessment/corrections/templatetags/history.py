from typing import Any

from django import template

from exercises.questions.marking import Marking
from lossquiz.accounts.models import User
from lossquiz.assessment.corrections import reviews
from lossquiz.assessment.grading.attempts import Entry, PartScore

LATEST = 5

register = template.Library()


@register.inclusion_tag("corrections/new_replies.html")
def new_replies(user: User, course_id: int) -> dict[str, Any]:
    return {"replies": reviews.unread_replies(user, course_id)}


@register.filter
def in_brief(scored: PartScore) -> list[Entry]:
    """A part's latest answers, and the one that stands."""
    entries = scored.new_entries
    return [entry for entry in entries[:-LATEST] if entry.answer is scored.standing] + entries[-LATEST:]


@register.filter
def marking_for(entry: Entry, is_own: bool) -> Marking | None:
    """The marking to show. Only the staff see the verdict on an answer that came after the last attempt."""
    return entry.feedback if is_own else entry.marking
