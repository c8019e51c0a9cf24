from typing import Any

from django import template
from django.urls import get_script_prefix, reverse

from lossquiz.notices.finding import find

register = template.Library()


@register.inclusion_tag("notices/list.html", takes_context=True)
def notices(context: template.Context) -> dict[str, Any]:
    """The notices of the page's `members`, whose `tasks` it has read already. A course's page has one `member`."""
    user, member = context["user"], context.get("member")
    return {
        "notices": find(user, context["members"], context["tasks"]),
        "prefix": get_script_prefix().rstrip("/"),
        "dismiss": reverse("dismiss_notice", args=[member.course_id] if member else []),
        "member": member,
    }
