"""An author's Markdown, which must render, and to nothing but text and maths."""

import re
from xml.etree import ElementTree

from exercises.answers.wording import code
from exercises.markup import to_html

PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")
_MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMathOperator|href|style|class)(?![a-zA-Z])")
_UNSAFE_ATTRIBUTES = {"href", "style", "class", "id"}


def renderable(text: str) -> str:
    """Raises a `ValueError` that says why it is not. HTML in the text needs no check, since it is shown as text."""
    if found := _MACRO.search(text):
        raise ValueError(f"{code(found[0])} cannot be used. Maths may hold no macros, links or styles.")
    try:
        page = ElementTree.fromstring(f"<div>{to_html(PLACEHOLDER.sub('{1}', text))}</div>")
    except Exception:  # the converter has no one kind of error
        raise ValueError("The maths between dollar signs is incomplete. Check its braces, `^` and `_`.") from None
    for element in (element for maths in page.iter("math") for element in maths.iter()):
        if unknown := re.match(r"\\[a-zA-Z]+", element.text or ""):
            raise ValueError(f"{code(unknown[0])} is not a LaTeX command that is known here.")
        if _UNSAFE_ATTRIBUTES & set(element.attrib):
            raise ValueError("Maths may hold no macros, links or styles.")
    return text
