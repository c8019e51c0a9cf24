"""Parts the maths of a line from its remark, its connecting words and LaTeX's alignment marks."""

import re
from typing import NamedTuple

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
_OPENING = re.compile(rf"(?:[\s,:$]|{_ARROWS}|(?:\\text\{{\s*)?(?i:{_WORDS})(?![\w(])(?:\s*\}})?|LHS\b)*+")
_LEAD_IN = re.compile(r"\s*[A-Za-z]{3,}(?: [A-Za-z0-9,']+)*+:")
_BETWEEN = re.compile(rf"{_ARROWS}|,?\s(?:so|thus|hence|therefore|iff)\s")
_CLOSING = re.compile(r"(?:=\s*RHS|(?<!\.\.)\.|(?<!\\)[,;])\s*$")
_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{2,}(?![\w(])")
_RELATION = re.compile(r"[=<>≤≥≠∈]|\\(?:[lg]eq?|neq?|[lg]t|in)\b")
_OPERATOR = re.compile(r"[-+*/^\\_|()Σ∑²]")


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


def words_in(maths: str) -> list[str]:
    """The runs of letters that could be words of prose. There are none if the line claims a relation."""
    return [] if _RELATION.search(maths) else _WORD.findall(maths)


def has_operators(maths: str) -> bool:
    return bool(_OPERATOR.search(maths))
