"""Wording that depends on a value: `{{if a > 0}}rises{{elif a < 0}}falls{{else}}is flat{{end}}`."""

import re
from collections.abc import Callable
from typing import NamedTuple

_MARK = re.compile(r"\{\{\s*(?:(if|elif)\s+([^{}]+)|(else|end)\s*)\}\}")
_HOW = "as in `{{if a > 0}}rises{{else}}falls{{end}}`"


class Chosen(NamedTuple):
    text: str
    branches: list[int]  # those taken, counted through the text


class _Open(NamedTuple):
    is_shown: bool
    is_settled: bool  # no later branch of this `if` may be taken


def chosen(text: str, holds: Callable[[str], bool]) -> Chosen:
    marks = [*_MARK.finditer(text)]
    if not any(mark[1] for mark in marks):  # `end` may be a value's name
        return Chosen(text, [])
    pieces, branches, place, nesting = list[str](), [], 0, [_Open(True, True)]
    for number, mark in enumerate(marks):
        pieces += [text[place : mark.start()]] * nesting[-1].is_shown
        word, place = mark[1] or mark[3], mark.end()
        if word != "if" and len(nesting) == 1:
            raise ValueError(f"`{{{{{word}}}}}` needs an `if` before it, {_HOW}.")
        is_settled = not nesting[-1].is_shown if word == "if" else nesting.pop().is_settled
        if word != "end":
            is_shown = not is_settled and (word == "else" or holds(mark[2]))
            nesting.append(_Open(is_shown, is_settled or is_shown))
            branches += [number] * is_shown
    if len(nesting) > 1:
        raise ValueError(f"An `if` has no `end`, {_HOW}.")
    return Chosen("".join([*pieces, text[place:]]).strip(), branches)
