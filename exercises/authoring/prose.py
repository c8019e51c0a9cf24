"""An author's Markdown, whose maths must be typeset. HTML in it needs no check, since it is shown as text."""

import re

from exercises.checker.wording import code
from exercises.markup import fault_in, formulas_in, to_html, to_inline_html

PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_UNKNOWN_COMMAND = re.compile(r"<m[a-z]+[^<>]*>(\\[a-zA-Z]+)")


def renderable(text: str, *, has_paragraphs: bool = False) -> str:
    """Checks that a text's maths can be typeset, or raises a `ValueError` that says why not."""
    filled = PLACEHOLDER.sub("{1}", text)
    if fault := fault_in(filled, has_paragraphs=has_paragraphs):
        raise ValueError(fault)
    if unknown := _UNKNOWN_COMMAND.search((to_html if has_paragraphs else to_inline_html)(filled)):
        raise ValueError(f"{code(unknown[1])} is not a LaTeX command that is known here.")
    return text


def maths_spans(text: str) -> list[tuple[int, int]]:
    """Where the formulas will be once the placeholders are numbers, which in `${{a}} or ${{b}}` is nowhere."""
    for pattern in PLACEHOLDER, _CODE:
        text = pattern.sub(lambda found: "1" * len(found[0]), text)
    return [formula.span() for formula in formulas_in(text)]


def code_spans(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _CODE.finditer(text)]
