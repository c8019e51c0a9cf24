"""Text with maths, as HTML with MathML. Any text renders: what cannot be typeset is shown as it was typed."""

from exercises.markup.formulas import formulas_in
from exercises.markup.markdown import fault_in, new_parser, to_html, to_inline_html
from exercises.markup.mathml import to_mathml, width_in_ems
from exercises.markup.prose import prose_to_html

__all__ = [
    "fault_in",
    "formulas_in",
    "new_parser",
    "prose_to_html",
    "to_html",
    "to_inline_html",
    "to_mathml",
    "width_in_ems",
]
