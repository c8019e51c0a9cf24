"""LaTeX as MathML that every browser draws alike, and that has a name in words. `static/maths.css` goes with it."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from exercises.markup.latex import for_converter, mended
from exercises.markup.mathml.core import to_core
from exercises.markup.mathml.lines import allow_breaks, width_in_ems
from exercises.markup.mathml.spacing import space
from exercises.markup.mathml.speech import spoken
from exercises.markup.numbers import DIGITS, blanked, filled
from exercises.pauses import may_pause

__all__ = ["fault_in_latex", "to_mathml", "width_in_ems"]

# A macro can expand without limit, and the others would put the text's own attributes into the page.
FORBIDDEN = re.compile(
    r"\\(?:[gex]?def|(?:re)?new(?:command|environment)|DeclareMathOperator|href|style|class)(?![a-zA-Z])"
)
MOST_SIDESETS = 4  # each doubles what is inside it
FOREIGN_ATTRIBUTES = ("href", "style", "id", "xmlns")


def to_mathml(latex: str, display: str = "inline") -> str:
    return _typeset(latex, display)[0] or f"<code>{escape(latex)}</code>"


def fault_in_latex(latex: str, display: str = "inline") -> str:
    """Why it cannot be typeset, in Markdown. Empty if it can."""
    return _typeset(latex, display)[1]


@lru_cache(4096)  # most formulas repeat from one student to the next
def _typeset(latex: str, display: str) -> tuple[str, str]:
    blank, digits = blanked(latex, DIGITS)  # one for one, since lines are broken by width
    if digits:
        mathml, fault = _typeset(blank, display)
        return filled(mathml, digits), fault
    if found := FORBIDDEN.search(latex):
        return "", f"`{found[0]}` cannot be used. Maths may hold no macros, links or styles."
    if latex.count(r"\sideset") > MOST_SIDESETS:
        return "", f"A formula may hold `\\sideset` at most {MOST_SIDESETS} times."
    try:
        return tostring(_converted(latex, display), encoding="unicode", short_empty_elements=False), ""
    except Exception:  # the converter has no one kind of error
        return "", "The maths between dollar signs is incomplete. Check its braces, `^` and `_`."


def _converted(latex: str, display: str) -> Element:
    may_pause()
    # As if in a line: `to_core` leaves it to the browser where a sum's limits go.
    math = convert_to_element(for_converter(mended(latex)))
    math.set("display", display)
    for element in math.iter():
        # The converter leaves character references in its text, and would write `\text{<b>}` unescaped.
        element.text = element.text and unescape(element.text)
        for name in FOREIGN_ATTRIBUTES:
            element.attrib.pop(name, None)
    to_core(math)
    words = spoken(math)  # which also fails where a fraction or a power lacks a half
    if display == "inline":
        # Browsers leave MathML out when they name a control or a column after its text.
        math.set("aria-label", words)
    space(math)
    allow_breaks(math)
    return math
