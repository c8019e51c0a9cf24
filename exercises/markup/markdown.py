"""Markdown with `$…$` maths, as HTML. Raw HTML, links and images in the text stay text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from exercises.markup.mathml import to_mathml
from exercises.markup.rules import as_meant

PUNCTUATION = tuple(".,;:?)")
_LONG, _END = re.compile('<math [^>]*class="long( wide)?"'), "</mrow></math>"


def new_parser() -> MarkdownIt:
    """A Markdown parser, for a writer that has its own rules for `math_inline` and `math_block`.

    A displayed formula within a paragraph is a `math_inline` whose `block` is true.
    """
    rules = ["backticks", "emphasis", "escape", "fence", "heading", "list", "table"]
    return MarkdownIt("zero").enable(rules).use(as_meant)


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
    if tokens[index].block:
        return f'<span class="scrolls displayed">{to_mathml(tokens[index].content, "block")}</span>'
    math, after, stop = to_mathml(tokens[index].content), tokens[index + 1 : index + 2], ""
    if after and after[0].type == "text" and after[0].content.startswith(PUNCTUATION):
        stop, after[0].content = after[0].content[0], after[0].content[1:]
    if not (long := _LONG.match(math)):
        return f'<span class="unbroken">{math}{stop}</span>' if stop else math
    if stop:  # it stays with the last piece
        math = f"{math.removesuffix(_END)}<mtext>{stop}</mtext>{_END}"
    return f'<span class="scrolls in-line">{math}</span>' if long[1] else math


def _block_math(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f'<div class="scrolls">{to_mathml(tokens[index].content, "block")}</div>\n'


def _code(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f'<pre class="scrolls"><code>{escape(tokens[index].content)}</code></pre>\n'


def _cell(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """Aligned by a class, since a page's security policy refuses a `style`."""
    side = str(tokens[index].attrs.get("style", "")).removeprefix("text-align:")
    return f'<{tokens[index].tag} class="to-{side}">' if side else f"<{tokens[index].tag}>"


_MARKDOWN = new_parser()
_MARKDOWN.add_render_rule("math_inline", _inline_math)
_MARKDOWN.add_render_rule("math_block", _block_math)
_MARKDOWN.add_render_rule("fence", _code)
_MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="scrolls"><table>\n')
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>\n")
_MARKDOWN.add_render_rule("th_open", _cell)
_MARKDOWN.add_render_rule("td_open", _cell)
