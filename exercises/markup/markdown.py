"""Markdown with `$…$` maths, as HTML. Raw HTML, links and images in the text stay text."""

from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from exercises.markup.mathml import to_mathml
from exercises.markup.rules import as_meant

PUNCTUATION = tuple(".,;:?)")


def new_parser() -> MarkdownIt:
    """A Markdown parser, for a writer that has its own rules for `math_inline` and `math_block`."""
    parser = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "heading", "list", "table"])
    return parser.use(dollarmath_plugin, allow_labels=False).use(as_meant)


@lru_cache(256)  # few, since a solution is long and belongs to one student
def to_html(markdown: str) -> str:
    return str(_MARKDOWN.render(markdown))


@lru_cache(2048)
def to_inline_html(markdown: str) -> str:
    return str(_MARKDOWN.renderInline(markdown))


@lru_cache(256)
def fault_in(markdown: str, *, has_paragraphs: bool = True) -> str:
    """Why a text's first formula that is shown as typed is not typeset, in Markdown. Empty if all are."""
    found: dict[str, str] = {}
    (_MARKDOWN.parse if has_paragraphs else _MARKDOWN.parseInline)(markdown, found)
    return found.get("fault", "")


def _inline_math(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    math, after = to_mathml(tokens[index].content), tokens[index + 1 : index + 2]
    if not (after and after[0].type == "text" and after[0].content.startswith(PUNCTUATION)):
        return math
    stop, after[0].content = after[0].content[0], after[0].content[1:]
    return f'<span class="unbroken">{math}{stop}</span>'


def _block_math(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f'<div class="scrolls">{to_mathml(tokens[index].content, "block")}</div>\n'


_MARKDOWN = new_parser()
_MARKDOWN.add_render_rule("math_inline", _inline_math)
_MARKDOWN.add_render_rule("math_block", _block_math)
_MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="scrolls"><table>\n')
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>\n")
