"""An author's Markdown, which must render. HTML in it needs no check, since it is shown as text."""

import re

from exercises.answers.wording import code
from exercises.markup import to_html, to_inline_html

PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")
_UNKNOWN_COMMAND = re.compile(r"<m[a-z]+[^<>]*>(\\[a-zA-Z]+)")


def renderable(text: str, *, has_paragraphs: bool = False) -> str:
    """Raises a `ValueError` that says why it is not."""
    page = (to_html if has_paragraphs else to_inline_html)(PLACEHOLDER.sub("{1}", text))
    if unknown := _UNKNOWN_COMMAND.search(page):
        raise ValueError(f"{code(unknown[1])} is not a LaTeX command that is known here.")
    return text
