"""A student's prose as HTML. Only its formulas are typeset: it is not Markdown, so no other character is lost."""

from html import escape

from exercises.markup.formulas import formulas_in, is_displayed, latex_of
from exercises.markup.mathml import to_mathml


def prose_to_html(text: str) -> str:
    """Spaces and line ends are kept, for a page that shows them."""
    pieces, place = [], 0
    for formula in formulas_in(text):
        pieces.append(escape(text[place : formula.start()]))
        place = formula.end()
        if is_displayed(formula):
            pieces.append(f'<span class="scrolls displayed">{to_mathml(latex_of(formula), "block")}</span>')
            place += text.startswith("\n", place)  # it ends its line anyway
        else:
            pieces.append(to_mathml(latex_of(formula)))
    return "".join([*pieces, escape(text[place:])])
