"""A working in a course's letters. Its lines have derivatives, names and remarks, so they are no one formula."""

import re
from collections.abc import Mapping

from exercises.checker.read.spelling import GREEK
from exercises.checker.read.vocabulary import FUNCTIONS

_WORDS = sorted(
    {*FUNCTIONS, *GREEK, "hat", "and", "then", "hence", "thus", "therefore", "norm", "inv", "ones"}, key=len
)
_IN_MATHS = re.compile(rf"\\[a-zA-Z]+|{'|'.join(map(re.escape, reversed(_WORDS)))}|[a-zA-Z]")
_IN_PROSE = re.compile(r"[a-zA-Z]+")


def renamed(formula: str, letters: Mapping[str, str], *, is_prose: bool = False) -> str:
    """In maths, letters that are no part of a known word are names, as in `nh`. In prose only lone ones are."""
    maths, sign, remark = ("", "", formula) if is_prose else formula.partition("# ")

    def new(token: re.Match[str]) -> str:
        return letters.get(token[0], token[0])

    return _IN_MATHS.sub(new, maths) + sign + _IN_PROSE.sub(new, remark)
