"""Where plain Markdown would drop or change what somebody wrote about numbers, these rules keep it."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from exercises.markup.formulas import formula_at, formulas_in, latex_of
from exercises.markup.mathml import fault_in_latex, mended

# With the character on each side. Emphasis goes round whole words, so `2*3*4` and `w^*, h^*` hold none.
_UNSPACED = "\u2e80-\ud7ff\uff00-\uffef"  # Chinese, Japanese and Korean
_OPENS = re.compile(rf"""[\s([*_"'“‘«—–{_UNSPACED}][*_]+[^)\],;:!?]""")
_CLOSES = re.compile(rf"[^([^][*_]+(?:[_{_UNSPACED}]|[^\w(])")
_BOLD_LETTERS = re.compile(r"\*\*[^\W\d_]{2,20}\*\*")  # as in `un**bias**ed`
_NO_MARKER = re.compile(r"# of\b|(?:[-+*]|#+)\s*$")
_BAR, _HIDDEN_BAR = re.compile(r"(?<!\\)\|"), "\0"  # the parser has replaced any NUL of the text's own


def as_meant(parser: MarkdownIt) -> None:
    parser.core.ruler.before("block", "hide_bars", _hide_bars)
    parser.core.ruler.after("block", "show_bars", _show_bars)
    parser.core.ruler.before("inline", "unfit_displays", _unfit_displays)
    parser.core.ruler.before("inline", "item_numbers", _item_numbers)
    parser.block.ruler.at("table", _whole_table, {"alt": ["paragraph"]})
    parser.block.ruler.before("list", "no_marker", _no_marker)
    parser.inline.ruler.at("math_inline", _formula)
    parser.inline.ruler.at("emphasis", _emphasis)


def _formula(state: StateInline, silent: bool) -> bool:
    if not (found := formula_at(state.src, state.pos, state.posMax)):
        return False
    if fault := fault_in_latex(latex_of(found)):
        state.env.setdefault("fault", fault)
        state.pending += found[0]
    else:
        state.push("math_inline", "math", 0).content = mended(latex_of(found))
    state.pos = found.end()
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    run = state.src[max(start - 1, 0) : state.pos + 1]
    run = f"{' ' * (start == 0)}{run} "
    opens, closes = bool(_OPENS.match(run)), bool(_CLOSES.match(run))
    opens |= bool(_BOLD_LETTERS.match(state.src, start))
    closes |= any(each.end() == state.pos for each in _BOLD_LETTERS.finditer(state.src, max(start - 22, 0), state.pos))
    for delimiter in state.delimiters[start - state.pos :]:
        delimiter.open &= opens
        delimiter.close &= closes
    return True


def _unfit_displays(state: StateCore) -> None:
    """Makes a paragraph of a `$$` block that is not one formula, or cannot be typeset."""
    tokens = []
    for token in state.tokens:
        if token.type != "math_block":
            tokens.append(token)
        elif "$$" in token.content or fault_in_latex(token.content, "block"):
            tokens += _paragraph(f"$${token.content}$$")
        else:
            tokens.append(token.copy(content=mended(token.content)))
    state.tokens = tokens


def _hide_bars(state: StateCore) -> None:
    """Hides the bars in maths such as `$|y - h|$`, so that they do not end a table's cell."""
    if "|" not in state.src:
        return
    characters, start = list(state.src), 0
    for line in state.src.split("\n"):
        for formula in formulas_in(line):
            characters[start + formula.start() : start + formula.end()] = _BAR.sub(_HIDDEN_BAR, formula[0])
        start += len(line) + 1
    state.src = "".join(characters)


def _show_bars(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(_HIDDEN_BAR, "|")


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parses a table only if every cell has a heading, since the others would be dropped."""
    count = len(state.tokens)
    is_table = table(state, start, end, silent)
    if silent or not is_table:
        return is_table
    lines = [_line(state, number).strip() for number in range(start, state.line)]
    headings, *rows = (len(_BAR.findall(line[1:-1])) for line in lines)
    if max(rows) > headings:
        state.tokens[count:] = _paragraph("\n".join(lines))
    return True


def _no_marker(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keeps `# of readings` from being a heading, and a sign on its own from being a list."""
    return bool(_NO_MARKER.match(_line(state, start))) and paragraph(state, start, end, silent)


def _item_numbers(state: StateCore) -> None:
    """Keeps a list's own numbers, unless it repeats one to have them counted."""
    last: dict[int, int] = {}
    for token in state.tokens:
        if token.type == "ordered_list_open":
            last.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info:
            number = int(token.info)
            if number - last.get(token.level, number) not in (0, 1):
                token.attrSet("value", number)
            last[token.level] = number


def _paragraph(text: str) -> list[Token]:
    inline = Token("inline", "", 0, content=text, children=[])
    return [Token("paragraph_open", "p", 1, block=True), inline, Token("paragraph_close", "p", -1, block=True)]


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]
