"""LaTeX as MathML that is well spaced and has a name in words."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from exercises.pauses import may_pause

# A macro can expand without limit, and the others would put the text's own attributes into the page.
FORBIDDEN = re.compile(
    r"\\(?:[gex]?def|(?:re)?new(?:command|environment)|DeclareMathOperator|href|style|class)(?![a-zA-Z])"
)
# Commands and their text, which stay as they are; a per cent sign; a power or a subscript of several characters.
SLIPS = re.compile(
    r"(\\(?:text[a-z]*|[hm]box)\s*\{[^{}]*\}|\\[a-zA-Z]+_?|\\.)|%|([_^])(-?\d+\.\d+|-\d+|\d\d+|-[a-zA-Z])"
)
ESCAPED = re.compile(r"\\([%$&#_])")
MOST_SIDESETS = 4  # each doubles what is inside it
FOREIGN_ATTRIBUTES = ("href", "style", "class", "id")
BETTER_ACCENTS = {"¯": "―", "^": "ˆ"}  # the short bar is easily taken for a dot
THIN = "0.15em"
CLOSERS = {")", "]", "}", "|", "′", "!"}
SPOKEN = {
    "msub": "{} sub {}",
    "msup": "{} to the power {}, end power",
    "msubsup": "{} sub {} to the power {}, end power",
    "mfrac": "the fraction {} over {}, end fraction",
}
POWERS = {"2": "squared", "3": "cubed", "*": "star", "′": "prime", "″": "double prime"}
ACCENTS = {"^": "hat", "¯": "bar", "―": "bar"}


def to_mathml(latex: str, display: str = "inline") -> str:
    return _typeset(latex, display)[0] or f"<code>{escape(latex)}</code>"


def fault_in_latex(latex: str, display: str = "inline") -> str:
    """Why it cannot be typeset, in Markdown. Empty if it can."""
    return _typeset(latex, display)[1]


def mended(latex: str) -> str:
    """Mends what people type: LaTeX would take `%` for a comment, and raise only the 1 of `x^10`."""
    return SLIPS.sub(lambda found: found[1] or (f"{found[2]}{{{found[3]}}}" if found[2] else r"\%"), latex)


@lru_cache(4096)  # most formulas repeat from one student to the next
def _typeset(latex: str, display: str) -> tuple[str, str]:
    if found := FORBIDDEN.search(latex):
        return "", f"`{found[0]}` cannot be used. Maths may hold no macros, links or styles."
    if latex.count(r"\sideset") > MOST_SIDESETS:
        return "", f"A formula may hold `\\sideset` at most {MOST_SIDESETS} times."
    try:
        return _converted(mended(latex), display), ""
    except Exception:  # the converter has no one kind of error
        return "", "The maths between dollar signs is incomplete. Check its braces, `^` and `_`."


def _converted(latex: str, display: str) -> str:
    may_pause()
    math = convert_to_element(latex, display=display)
    # The converter leaves character references in its text, and would write `\text{<b>}` unescaped.
    for element in math.iter():
        element.text = element.text and ESCAPED.sub(r"\1", unescape(element.text))
        element.attrib = {name: value for name, value in element.attrib.items() if name not in FOREIGN_ATTRIBUTES}
    spoken = _spoken(math)  # which also fails where a fraction or a power lacks a half
    if display == "inline":
        # Browsers leave MathML out when they name a control or a column after its text.
        math.set("aria-label", spoken)
    for row in math.iter():
        _mend_spacing(row)
    del math.attrib["xmlns"]
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _mend_spacing(row: Element) -> None:
    """Spaces bars, signs and names, which the converter leaves to browsers, who get them wrong."""
    before = None
    for element in row:
        text = element.text or ""
        if element.tag == "mo" and text == "|" and "form" not in element.attrib:
            element.attrib.update(lspace="0", rspace="0", stretchy="false")
        elif element.tag == "mo" and text == "−" and before is not None and before.tag == "mo":
            if before.text not in CLOSERS and before.get("form") != "postfix":
                element.set("form", "prefix")
        elif element.tag == "mi" and len(text) > 1 and text.isalpha() and row.tag == "mrow":
            element.tag = "mo"
            element.attrib.update(lspace="0" if before is None or before.tag == "mo" else THIN, rspace=THIN)
        elif element.tag == "msup" and element[1].text in ("′", "″"):
            element.tag = "mrow"  # a prime is raised already
        elif row.tag == "mover" and text in BETTER_ACCENTS:
            element.text = BETTER_ACCENTS[text]
        before = element


def _spoken(element: Element) -> str:
    words = [element.text] if element.text else [_spoken(child) for child in element]
    if element.tag == "mover" and words[1] in ACCENTS:
        return f"{words[0]} {ACCENTS[words[1]]}"
    if element.tag in ("msup", "msubsup") and words[-1] in POWERS:
        return f"{' sub '.join(words[:-1])} {POWERS[words[-1]]}"
    if element.tag == "msqrt":
        return f"the root of {' '.join(words)}, end root"
    return SPOKEN[element.tag].format(*words) if element.tag in SPOKEN else " ".join(words)
