"""Markdown with `$…$` maths, as HTML. Raw HTML, links and images in the text stay text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from html import escape
from itertools import chain, pairwise
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from exercises.markup.formulas import formulas_in
from exercises.markup.mathml import fault_in_latex, to_mathml
from exercises.markup.numbers import LONGEST, NUMBERS, blanked, filled
from exercises.markup.rules import as_meant

PUNCTUATION = tuple(".,;:?)")
_LONG, _END = re.compile('<math [^>]*class="long( wide)?"'), "</mrow></math>"
_CUT = re.compile(r"\n\n(?=[A-Za-z$|]|\*\*[A-Za-z])")  # before what cannot go on with a list
_ITEM = re.compile(r"(?<![^\n\r])[ \t*+-]*\d+[.)](?!\S)")  # of a list, where the number matters
_HOLE = "\0"  # the parser has replaced any of the text's own


class _Formula(NamedTuple):
    latex: str
    display: str
    stop: str = ""  # the punctuation after it, which must not start a line

    def html(self) -> str:
        math, stop = to_mathml(self.latex, self.display), self.stop
        if self.display == "block" or not (long := _LONG.match(math)):
            return f'<span class="unbroken">{math}{stop}</span>' if stop else math
        if stop:  # it stays with the last piece
            math = f"{math.removesuffix(_END)}<mtext>{stop}</mtext>{_END}"
        return f'<span class="scrolls in-line">{math}</span>' if long[1] else math


class _Outline(NamedTuple):
    """A block's HTML, with a hole for each of its formulas."""

    html: str
    formulas: list[_Formula]


def new_parser() -> MarkdownIt:
    """A Markdown parser, for a writer that has its own rules for `math_inline` and `math_block`.

    A displayed formula within a paragraph is a `math_inline` whose `block` is true.
    """
    rules = ["backticks", "emphasis", "escape", "fence", "heading", "list", "table"]
    return MarkdownIt("zero").enable(rules).use(as_meant)


@lru_cache(256)  # few, since a solution is long and belongs to one student
def to_html(markdown: str) -> str:
    """Parses a block only if none like it, with other numbers, has been parsed before."""
    return "".join(map(_block_html, _blocks(markdown)))


@lru_cache(2048)
def to_inline_html(markdown: str) -> str:
    return str(_MARKDOWN.renderInline(markdown))


@lru_cache(256)
def fault_in(markdown: str, *, has_paragraphs: bool = True) -> str:
    """Why a text's first formula that is shown as typed is not typeset, in Markdown. Empty if all are."""
    found: dict[str, str] = {}
    (_MARKDOWN.parse if has_paragraphs else _MARKDOWN.parseInline)(markdown, found)
    return found.get("fault", "")


def _blocks(markdown: str) -> Iterator[str]:
    """Cuts a text at the blank lines after which nothing before them matters."""
    if "```" in markdown or "\r" in markdown:
        yield markdown
        return
    in_maths = {place for each in formulas_in(markdown) if "\n\n" in each[0] for place in range(*each.span())}
    cuts = [cut.end() for cut in _CUT.finditer(markdown) if cut.start() not in in_maths]
    yield from (markdown[start:end] for start, end in pairwise([0, *cuts, None]))


def _block_html(markdown: str) -> str:
    blank, numbers = blanked(markdown, NUMBERS)
    if len(markdown) <= LONGEST and not _ITEM.search(markdown) and (outline := _outline(blank)):
        fill = partial(filled, taken=numbers) if numbers else str
        formulas = [each._replace(latex=fill(each.latex)) for each in outline.formulas]
        if not any(fault_in_latex(each.latex, each.display) for each in formulas):
            texts = fill(outline.html).split(_HOLE)
            return "".join(chain(*zip(texts, [*map(_Formula.html, formulas), ""], strict=True)))
    return str(_MARKDOWN.render(markdown))


@lru_cache(1024)
def _outline(markdown: str) -> _Outline | None:
    found: dict[str, Any] = {"formulas": []}
    html = _MARKDOWN.render(markdown, found)
    return None if "fault" in found else _Outline(html, found["formulas"])


def _written(formula: _Formula, env: dict[str, Any]) -> str:
    if "formulas" not in env:
        return formula.html()
    env["formulas"].append(formula)
    return _HOLE


def _inline_math(_renderer: object, tokens: Sequence[Token], index: int, _options: object, env: dict[str, Any]) -> str:
    if tokens[index].block:
        return f'<span class="scrolls displayed">{_written(_Formula(tokens[index].content, "block"), env)}</span>'
    after, stop = tokens[index + 1 : index + 2], ""
    if after and after[0].type == "text" and after[0].content.startswith(PUNCTUATION):
        stop, after[0].content = after[0].content[0], after[0].content[1:]
    return _written(_Formula(tokens[index].content, "inline", stop), env)


def _block_math(_renderer: object, tokens: Sequence[Token], index: int, _options: object, env: dict[str, Any]) -> str:
    return f'<div class="scrolls">{_written(_Formula(tokens[index].content, "block"), env)}</div>\n'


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
