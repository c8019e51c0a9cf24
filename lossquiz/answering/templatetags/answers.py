from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from exercises.figures import Figure
from exercises.kinds import kind_of
from exercises.questions.model import OpenPart
from lossquiz.core.ui.filters import inline

register = template.Library()


@register.filter
def in_words(text: str, part: OpenPart) -> SafeString:
    """An answer as it was given: options by their wording, and anything else as typed."""
    kind = kind_of(part)
    quoted = format_html_join(kind.between_chosen, "<q>{}</q>", ([inline(each["text"])] for each in kind.chosen(text)))
    return quoted or format_html('<code class="written">{}</code>', text)


@register.filter
def drawn(text: str, part: OpenPart) -> Figure | None:
    return kind_of(part).drawn(text)
