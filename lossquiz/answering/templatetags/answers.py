from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from exercises.questions.kinds.picked import letters_in
from exercises.questions.model import OpenPart
from lossquiz.core.ui.filters import inline

register = template.Library()


@register.filter
def in_words(text: str, part: OpenPart) -> SafeString:
    """An answer as it was given: options by their wording, and anything else as typed."""
    options = {each["id"]: each["text"] for each in part.get("choices", ())}
    letters = letters_in(text)
    if not letters or not options.keys() >= set(letters) or len(letters) > len(options):
        return format_html('<code class="written">{}</code>', text)
    between = " → " if part["kind"] == "order" else "; "
    return format_html_join(between, "<q>{}</q>", ([inline(options[letter])] for letter in letters))
