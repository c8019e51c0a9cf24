"""Parts the maths of a line from its remark, its connecting words and LaTeX's alignment marks."""

import re
from typing import NamedTuple

from exercises.checker.read.spelling import BREAK, respell
from exercises.checker.read.vocabulary import Vocabulary

_REMARK = re.compile(r"(?<!\\)#(?:\s|$)|^\s*#(?=[A-Za-z]{2})")
_ENVIRONMENT = re.compile(r"\\(?:begin|end)\{(?:align|aligned|gather|gathered|equation|eqnarray|split)\*?\}")
_LINE_END = re.compile(r"\\\\(?:\[[^][]{0,9}\])?[\s$]*$|\\(?:nonumber|notag|qed|square|blacksquare)\b|[∎□■✓]|\bQED\b")
_ASIDE = re.compile(r"(?:&|\\q?quad\b)\s*\\text\{([^{}]*[A-Za-z]{4}[^{}]*)\}\s*$")
_ARROWS = (
    r"<=+>|<->|=+>|-+>|[⇔⟺⇒⟹→⟶↔∴]|\\(?:(?:Long)?[Ll]eftrightarrow|Longrightarrow|[Rr]ightarrow|iff|implies|therefore)"
)
_WORDS = (
    "so|thus|hence|therefore|then|and|now|finally|giving|gives|which|that is|i\\.e\\.|iff|we|get|have|obtain|either"
)
_OPENING = re.compile(rf"(?>(?:[\s,:$]|{_ARROWS}|(?:\\text\{{\s*)?(?i:{_WORDS})(?![\w(])(?:\s*\}})?|LHS\b)*)")
_LEAD_IN = re.compile(r"\s*[A-Za-z]{3,}(?>(?: [A-Za-z0-9,']+)*):")
_BETWEEN = re.compile(rf"{_ARROWS}|,?\s(?:so|thus|hence|therefore|iff)\s")
_CLOSING = re.compile(r"(?:=\s*RHS|(?<!\.\.)\.|(?<!\\)[,;])\s*$")
_WORD = re.compile(r"(?<![\w.])[^\W\d_ΣΠ]{2,}+(?![\w(]|\.\w)")
_RELATION = re.compile(r"[=<>≤≥≠∈]")


class Line(NamedTuple):
    maths: str
    remark: str


def parted(text: str) -> Line:
    maths, *remark = _REMARK.split(text, maxsplit=1)
    maths = _LINE_END.sub(" ", _ENVIRONMENT.sub(" ", maths))
    if aside := _ASIDE.search(maths):
        maths, remark = maths[: aside.start()], [aside[1], *remark]
    if "\\begin" not in maths:  # in a matrix or in cases they part the entries
        maths = maths.replace("&&", " and ").replace("&", " ").replace("\\\\", " ")
        maths = re.sub(r"\band\s*$", "", maths)
    return Line(maths.strip(), " ".join(remark).strip())


def unconnected(maths: str) -> str:
    """Without what joins it to the lines around it, such as `so`, `⇔` or a full stop."""
    lead_in = _LEAD_IN.match(maths)
    opening = _OPENING.match(maths, lead_in.end() if lead_in else 0)
    return _CLOSING.sub("", maths[opening.end() if opening else 0 :]).strip()


def implications(maths: str) -> list[str]:
    """The statements of a line such as `2h = 6 ⇒ h = 3`."""
    return [unconnected(piece) for piece in _BETWEEN.split(maths)]


def is_prose(maths: str, vocabulary: Vocabulary) -> bool:
    """Whether a line that cannot be read is words. They may mention maths, as "divide by 2n" does, but no relation."""
    text, words = respell(maths).replace(BREAK, ""), words_in(maths, vocabulary)
    if not words or _RELATION.search(text):
        return False
    return len(words) > 1 or bool(re.match(rf"\s*(?:\(|[0-9]+[.)] )?{words[0]}(?:[\s,:]+\w|[\s.,:!?)]*$)", text))


def words_in(maths: str, vocabulary: Vocabulary) -> list[str]:
    """The runs of letters that spell no maths."""

    def is_maths(word: str) -> bool:
        while word and (found := vocabulary.match(word)):
            word = word[found[0] :]
        return not word

    words = _WORD.findall(respell(re.sub(r"\\(?!text)[A-Za-z]+", " ", maths)))
    return [word for word in words if not is_maths(word.removeprefix("d")) and not is_maths(word)]
