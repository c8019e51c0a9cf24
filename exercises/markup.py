"""Markdown with `$…$` maths, as HTML with MathML. Raw HTML, links and images in the text stay text."""

from collections.abc import Sequence
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

# Prompts, feedback and most formulas repeat from one student to the next.
REMEMBERED = 4096

PUNCTUATION = tuple(".,;:?)")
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


@lru_cache(REMEMBERED)
def to_mathml(latex: str, display: str = "inline") -> str:
    math = convert_to_element(latex, display=display)
    # The converter leaves character references in its text, and would write `\text{<b>}` unescaped.
    for element in math.iter():
        element.text = element.text and unescape(element.text)
    if display == "inline":
        # Browsers leave MathML out when they name a control or a column after its text.
        math.set("aria-label", _spoken(math))
    for row in math.iter():
        _mend_spacing(row)
    del math.attrib["xmlns"]
    return tostring(math, encoding="unicode", short_empty_elements=False)


@lru_cache(REMEMBERED)
def to_html(markdown: str) -> str:
    return str(_MARKDOWN.render(markdown))


@lru_cache(REMEMBERED)
def to_inline_html(markdown: str) -> str:
    return str(_MARKDOWN.renderInline(markdown))


def _mend_spacing(row: Element) -> None:
    """The converter leaves browsers to space bars and signs as if between two terms, and names not at all."""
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
        elif text == "¯":
            element.text = "―"  # the short one is easily taken for a dot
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


def _inline_math(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    math, after = to_mathml(tokens[index].content), "".join(token.content for token in tokens[index + 1 : index + 2])
    return f"{math}\N{WORD JOINER}" if after.startswith(PUNCTUATION) else math  # which keeps them on one line


def _block_math(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f'<div class="scrolls">{to_mathml(tokens[index].content, "block")}</div>\n'


_MARKDOWN = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "heading", "list", "table"])
_MARKDOWN.use(dollarmath_plugin, allow_labels=False)
_MARKDOWN.add_render_rule("math_inline", _inline_math)
_MARKDOWN.add_render_rule("math_block", _block_math)
_MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="scrolls"><table>\n')
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>\n")
