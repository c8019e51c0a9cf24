"""Where plain Markdown would drop or change what somebody wrote about numbers, these rules keep it."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence, paragraph, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from exercises.markup.formulas import formula_at, formulas_in, has_notation, is_displayed, latex_of, stands_alone
from exercises.markup.latex import mended
from exercises.markup.mathml import fault_in_latex

# With the character on each side. Emphasis goes round whole words, so `2*3*4` and `w^*, h^*` hold none.
_UNSPACED = "\u2e80-\ud7ff\uff00-\uffef"  # Chinese, Japanese and Korean
_OPENS = re.compile(rf"""[\s([*_"'“‘«—–{_UNSPACED}][*_]+[^)\],;:!?]""")
_CLOSES = re.compile(rf"[^([^][*_]+(?:[_{_UNSPACED}]|[^\w(])")
_BOLD_LETTERS = re.compile(r"\*\*[^\W\d_]{2,20}\*\*")  # as in `un**bias**ed`
_NO_MARKER = re.compile(r"# of\b|(?:[-+*]|#+)\s*$")
_STOP = re.compile(r"[.,;:?](?!\S)")
_FENCE = re.compile(r"`{3,} *(?:[A-Za-z][A-Za-z+#-]*|python3)? *")
_BAR = re.compile(r"(?<!\\)\|")
_HIDDEN_BAR, _HIDDEN_BREAK = "\0", "\r"  # the parser has replaced any of the text's own


def as_meant(parser: MarkdownIt) -> None:
    parser.core.ruler.before("block", "hide", _hide)
    parser.core.ruler.after("block", "show", _show)
    parser.core.ruler.after("inline", "displays", _displays)
    parser.core.ruler.before("inline", "item_numbers", _item_numbers)
    parser.block.ruler.at("table", _whole_table, {"alt": ["paragraph"]})
    parser.block.ruler.before("list", "no_marker", _no_marker)
    parser.block.ruler.at("fence", _fence, {"alt": ["paragraph", "list"]})
    parser.inline.ruler.before("escape", "math_inline", _formula)
    parser.inline.ruler.at("emphasis", _emphasis)


def _formula(state: StateInline, silent: bool) -> bool:
    if not (found := formula_at(state.src, state.pos, state.posMax)):
        return False
    displayed = is_displayed(found)
    if fault := fault_in_latex(latex_of(found), "block" if displayed else "inline"):
        state.env.setdefault("fault", fault)
        state.pending += found[0]
    else:
        token = state.push("math_inline", "math", 0)
        token.content, token.block = mended(latex_of(found)), displayed
        if displayed and (stop := _STOP.match(state.src, found.end(), state.posMax)):
            token.content += stop[0]  # or it would start the next line
            state.pos = stop.end()
    state.pos = max(state.pos, found.end())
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


def _displays(state: StateCore) -> None:
    """Makes a block of a paragraph that is one displayed formula."""
    tokens: list[Token] = []
    for token in state.tokens:
        tokens.append(token)
        inside = tokens[-2].children or [] if token.type == "paragraph_close" else []
        if len(inside) == 1 and inside[0].type == "math_inline" and inside[0].block:
            tokens[-3:] = [inside[0].copy(type="math_block")]
    state.tokens = tokens


def _hide(state: StateCore) -> None:
    """Hides what in maths looks like Markdown: the bars of `$|y - h|$` in a table, and a line that starts `+ b`."""
    characters, start = list(state.src), 0
    for line in state.src.split("\n") if "|" in state.src else ():
        for formula in formulas_in(line):
            characters[start + formula.start() : start + formula.end()] = _BAR.sub(_HIDDEN_BAR, formula[0])
        start += len(line) + 1
    for formula in formulas_in(state.src) if "\n" in state.src else ():
        is_one = stands_alone(formula) or (has_notation(formula) and "\n\n" not in formula[0])
        if is_displayed(formula) and is_one and "```" not in formula[0]:
            span = slice(*formula.span())
            characters[span] = "".join(characters[span]).replace("\n", _HIDDEN_BREAK)
    state.src = "".join(characters)


def _show(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(_HIDDEN_BAR, "|").replace(_HIDDEN_BREAK, "\n")


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parses a block of code only if no more than a language's name follows the backticks, as that is dropped."""
    return bool(_FENCE.fullmatch(_line(state, start))) and fence(state, start, end, silent)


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
