from typing import Any

from django import template
from django.utils import timezone

from lossquiz.assessment.classroom import news
from lossquiz.assessment.problemsets.models import Assignment

register = template.Library()


@register.inclusion_tag("classroom/news.html")
def exam_news(assignment: Assignment) -> dict[str, Any]:
    return {
        "address": news.address_for(assignment),
        "announcements": news.announcements_for(assignment),
        "now": int(timezone.now().timestamp()),
    }
