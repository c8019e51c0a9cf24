from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from exercises.markup import prose_to_html
from lossquiz.assessment.attachments.pages import PAGE

register = template.Library()
_PAGE = '<a class="attached" href="{0}" target="_blank" data-page="{1}"><img src="{0}" alt="Attached page {2}"></a>'


@register.filter
def written(text: str, question_id: int) -> SafeString:
    """A written answer with its maths typeset, and each page in the place of its line."""
    first, *rest = PAGE.split(text)
    pieces = [prose_to_html(first.strip("\r\n"))]
    for number, (name, after) in enumerate(zip(rest[::2], rest[1::2], strict=True), 1):
        address = reverse("attached_page", args=[question_id, name])
        pieces += format_html(_PAGE, address, name, number), prose_to_html(after.strip("\r\n"))
    return mark_safe(f'<div class="written">{"".join(pieces)}</div>')
