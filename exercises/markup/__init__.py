"""The text of questions, as HTML with MathML."""

from exercises.markup.markdown import new_parser, to_html, to_inline_html
from exercises.markup.mathml import to_mathml

__all__ = ["new_parser", "to_html", "to_inline_html", "to_mathml"]
