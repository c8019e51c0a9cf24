"""Keeps a question and its comments within the lengths that Canvas can save."""

import re
from html import escape, unescape

import nh3

from exercises.exports.linear import latex_as_text

LONGEST_QUESTION, LONGEST_COMMENT = 16 * 1024, 5 * 1024
CUT = "<p><em>The rest is longer than Canvas allows.</em></p>"
_GROWTH = 100  # of each picture, whose address Canvas rewrites on import
_EQUATION = re.compile(r'<img class="equation_image"[^>]* data-equation-content="([^"]*)">')
_BLOCK_END = re.compile(r"</(?:p|li|tr|h\d)>")
_CLOSING_TAGS = 60


def as_question(html: str) -> str:
    return _with_fewer_images(html, LONGEST_QUESTION)


def as_comment(html: str) -> str:
    """Feedback that fits a comment. If too long even with its maths as text, it loses paragraphs."""
    html = _with_fewer_images(html, LONGEST_COMMENT)
    if _length(html) <= LONGEST_COMMENT:
        return html
    room = LONGEST_COMMENT - (_length(html) - len(html)) - len(CUT) - _CLOSING_TAGS
    ends = [found.end() for found in _BLOCK_END.finditer(html, 0, max(room, 0))]
    return (nh3.clean(html[: ends[-1]]) if ends else "") + CUT


def _with_fewer_images(html: str, longest: int) -> str:
    """Shortens HTML by turning equation images into text, the simplest first, as they lose least."""
    images = {found[0]: unescape(found[1]) for found in _EQUATION.finditer(html)}
    for image, latex in sorted(images.items(), key=lambda each: len(each[1])):
        if _length(html) <= longest:
            break
        html = html.replace(image, escape(latex_as_text(latex), quote=False))
    return html


def _length(html: str) -> int:
    return len(html) + _GROWTH * html.count("<img src=")
