"""Finds the formulas in a text, where a dollar sign may as well be money."""

import re
from collections.abc import Iterator

_TEXT_WITH_MATHS = r"\\(?:text[a-z]*|mbox)\{[^{}$]*(?:\$[^$]+\$[^{}$]*)+\}"
_BODY = rf"(?>(?:{_TEXT_WITH_MATHS}|\\.|[^\\$])+)"
_BRACKETED = r"(?:\\[^][()]|[^\\])+"  # stops at the next delimiter, so an unclosed one costs little
_NAMES = "align|aligned|alignat|displaymath|eqnarray|equation|flalign|gather|gathered|multline"
_ENVIRONMENT = rf"\\begin\{{(?P<name>(?:{_NAMES})\*?)\}}(?:(?!\\begin\{{(?P=name)\}}).)*?\\end\{{(?P=name)\}}"
_DELIMITED = re.compile(
    rf"\$\$({_BODY})\$\$|\$({_BODY})\$|\\\(({_BRACKETED})\\\)|\\\[({_BRACKETED})\\\]|({_ENVIRONMENT})", re.DOTALL
)
_STATEMENT = re.compile(r"[=<>≤≥]|\\(?:begin|[lg]eq?|approx|sum|d?frac|\\)(?![a-z])|\n")
_NEXT_SIGN = re.compile(r"\\.|\$", re.DOTALL)

_NOTATION = re.compile(r"[\\=^_+]")
_WORD = re.compile(r"(?<!\S)(?:[^\W\d_]{3,}|a[st]|by|i[fns]|o[fr]|to|vs)[.,;:]?(?!\S)")
_AMOUNT = re.compile(r"\s*[-−.]?\d")
_BEFORE_DIGIT = re.compile(r"[A-Z]{1,2}$|[-−.]?\d")


def formula_at(text: str, start: int, end: int) -> re.Match[str] | None:
    """The formula that starts here, with its delimiters. `latex_of` gives what is inside."""
    found = _DELIMITED.match(text, start, end)
    if not found or found[0].startswith((r"\(", r"\begin")):
        return found
    if found[0].startswith(("$$", "\\[\n")) and stands_alone(found):
        return found
    if found[0].startswith(r"\["):  # Markdown's own way to write the interval [0, 1]
        return found if has_notation(found) else None
    before, after = text[max(start - 1, 0) : start], text[found.end() : found.end() + 3]
    return None if _is_money(before, latex_of(found), after) else found


def latex_of(formula: re.Match[str]) -> str:
    return formula[formula.lastindex or 0]


def stands_alone(formula: re.Match[str]) -> bool:
    """Whether it has its lines to itself."""
    start, end = formula.span()
    before, after = formula.string[max(start - 9, 0) : start], formula.string[end : end + 9]
    return not before.rpartition("\n")[2].strip() and not after.partition("\n")[0].strip()


def is_displayed(formula: re.Match[str]) -> bool:
    """Whether it is set on a line of its own. Gradescope's users write `$$x$$` for a symbol in a sentence."""
    if formula[0].startswith("$$"):
        return stands_alone(formula) or bool(_STATEMENT.search(latex_of(formula)))
    return formula[0].startswith((r"\[", r"\begin"))


def has_notation(formula: re.Match[str]) -> bool:
    return bool(_NOTATION.search(latex_of(formula)))


def formulas_in(text: str) -> Iterator[re.Match[str]]:
    place = 0
    while sign := _NEXT_SIGN.search(text, place):
        formula = formula_at(text, sign.start(), len(text))
        if formula:
            yield formula
        place = (formula or sign).end()


def _is_money(before: str, inside: str, after: str) -> bool:
    """Whether the two dollar signs round `inside` each belong to something else."""
    space_first, space_last, is_amount = inside[0].isspace(), inside[-1].isspace(), bool(_AMOUNT.match(inside))
    is_prose = _WORD.search(inside) and not _NOTATION.search(inside)
    return bool(
        (after[:1].isdigit() and _BEFORE_DIGIT.match(inside))  # $5-$6, $A$1
        or (before.isdigit() and inside[-1].isdigit() and re.match(r"[^\w\\^]", inside))  # 5$ and 6$
        or (space_last and re.match(r"[^\s.,;:?!)]", after))  # $5 for $x$
        or (space_last and is_amount and _AMOUNT.match(after))  # $ 5, $ 6
        or ((space_first or space_last or is_amount) and is_prose)  # in $ or in $
        or (len(inside) > 1 and (inside[0] in ")]" or re.search(r"\s[([]$", inside)))  # price ($) and cost ($)
    )
