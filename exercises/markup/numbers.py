"""Lets texts that differ only in their numbers be typeset once, as those of a class's questions do.

Each number gives way to a digit of another script, which every parser here takes for a digit and passes on untouched.
"""

import re
from collections.abc import Sequence

LONGEST = 2000
_STAND_INS = [each for each in map(chr, range(0x80, 0x2E80)) if each.isdecimal()]
_PLACES = {each: place for place, each in enumerate(_STAND_INS)}
_STAND_IN = re.compile(r"[^\D0-9]")

# Commands that never look at a digit's value, as `\mathbf` and `\hspace` do.
_SILENT = r"[,;!\\ ]|left|right|q?quad|text|displaystyle"
_COMMANDS = (
    "[dt]?frac sqrt sum prod cdot times div pm approx [lgn]eq? in to infty [lc]?dots [lr][vV]ert hat bar tilde top mid"
    " min max log ln exp nabla partial alpha beta gamma delta epsilon eta theta lambda mu sigma tau ell cup"
)
_WORDS = "|".join(_COMMANDS.split())
_PLAIN = re.compile(
    rf"(?>(?:[^\\#`\d]++|[0-9]++|\\[,;!\\ %|{{}}]|\\(?:{_SILENT}|{_WORDS})(?![a-zA-Z])"
    r"|\\(?:begin|end)\{[bp]matrix\})*)"
)
# A power or a subscript stays, since 2 is spoken as "squared", and `x^12` is mended.
_SCRIPT = rf"([\^_](?>(?:[\s{{}}.&$~-]|\\(?:{_SILENT}))*)[\d.]*)"
DIGITS = re.compile(rf"{_SCRIPT}|\d")
NUMBERS = re.compile(rf"{_SCRIPT}|(?:(?<=\S )−)?\d+(?:\.\d+)?")


def blanked(text: str, pattern: re.Pattern[str]) -> tuple[str, list[str]]:
    """The text with stand-ins for its `DIGITS` or its `NUMBERS`, and those. None is taken where it could matter."""
    taken: list[str] = []

    def take(found: re.Match[str]) -> str:
        if found[1] or len(taken) == len(_STAND_INS):
            return found[0]
        taken.append(found[0])
        return _STAND_INS[len(taken) - 1]

    return pattern.sub(take, text) if len(text) <= LONGEST and _PLAIN.fullmatch(text) else text, taken


def filled(text: str, taken: Sequence[str]) -> str:
    return _STAND_IN.sub(lambda found: taken[_PLACES[found[0]]], text)
