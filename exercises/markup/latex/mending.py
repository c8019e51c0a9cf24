"""Mends slips and spells out the usual shorthands, so that any reader of standard LaTeX shows what was meant."""

import re
from collections import deque

from exercises.markup.latex.groups import BREAK, Group, Item, is_space, parsed, take_argument, written

# Commands and their text, which stay as they are; a per cent sign; a power or a subscript of several characters.
_SLIPS = re.compile(
    r"(\\(?:text[a-z]*|[hm]box)\s*\{[^{}]*\}|\\[a-zA-Z]+_?|\\.)|%|([_^])(-?\d+\.\d+|-\d+|\d\d+|-[a-zA-Z])"
)
_BARE_BRACE = re.compile(
    r"(\\(?:left|right|[bB]igg?[lr]?))\s*(?=\}|\{(?!\s*(?:\\[a-zA-Z]+|\\?.)\s*\}))"
)  # as in `\left{`
# What a preamble would have defined. `#` is the argument.
_SHORTHANDS = {
    **{f"\\{letter}": rf"{{\mathbb{{{letter}}}}}" for letter in "CENQRZ"},
    **{f"\\{name}": rf"\operatorname{{{name}}}" for name in ("Var", "Cov", "sgn", "sign", "tr", "diag", "rank")},
    r"\argmin": r"\operatorname*{arg\,min}",
    r"\argmax": r"\operatorname*{arg\,max}",
    r"\eps": r"{\varepsilon}",
    r"\bm": r"\boldsymbol{#}",
    r"\mathbbm": r"\mathbb{#}",
    r"\mathds": r"\mathbb{#}",
    r"\abs": r"{\left|#\right|}",
    r"\norm": r"{\left\|#\right\|}",
}
_MAY_NEED_MORE = re.compile("|".join(["&", *map(re.escape, [BREAK, *_SHORTHANDS])]))


def mended(latex: str) -> str:
    """Standard LaTeX would take `%` for a comment, raise only the 1 of `x^10`, and refuse rows with no environment."""
    latex = _SLIPS.sub(lambda found: found[1] or (f"{found[2]}{{{found[3]}}}" if found[2] else r"\%"), latex)
    latex = _BARE_BRACE.sub(r"\1\\", latex)
    if not _MAY_NEED_MORE.search(latex):
        return latex
    items = parsed(latex)
    while len(items) > 1 and (is_space(items[-1]) or items[-1] == BREAK):
        items.pop()
    latex = _spelt_out(items)
    if BREAK not in items:
        return latex
    name = "aligned" if "&" in items else "gathered"
    return rf"\begin{{{name}}}{latex}\end{{{name}}}"


def _spelt_out(items: list[Item]) -> str:
    rest, pieces = deque(items), []
    while rest:
        item = rest.popleft()
        if isinstance(item, Group):
            item = written([item.opener, _spelt_out(item.items), item.closer])
        elif item in _SHORTHANDS:
            meaning = _SHORTHANDS[item]
            item = meaning.replace("#", _spelt_out(take_argument(rest))) if "#" in meaning else meaning
        pieces.append(item)
    return "".join(pieces)
