"""What surrounds an answer or differs by kind: a label in front, working before a number, commas and set phrases."""

import re
from fractions import Fraction

from exercises.checker.read.environments import MATRIX_CLOSER, MATRIX_OPENER
from exercises.checker.read.spelling import BREAK
from exercises.checker.wording import InvalidAnswer, code

_GAP = rf"[\s{BREAK}]*+"
_NAME = (
    rf"(?>(?:[^\W\dΣΠ_]|{BREAK})+)[0-9]*+(?:_(?:\w++|\{{[^{{}}=]*+\}}))?"
    rf"{_GAP}(?>(?:[*']|\^['2]|\^\{{['2]+\}})*)(?:_\w++)?"
)
_ARGUMENT = rf"{_GAP}(?:{_NAME}|-?[0-9./]++){_GAP}"
_APPLIED = rf"{_NAME}{_GAP}(?:\({_ARGUMENT}(?>(?:[,;]{_ARGUMENT})*)\))?"
_D = rf"{_GAP}[d∂]{_GAP}(?:\^\{{?2\}}?)?{_GAP}"
_ABOVE, _BELOW = rf"{_D}(?:{_APPLIED})?{_GAP}", rf"(?:{_D}{_NAME}(?:\^\{{?2\}}?)?{_GAP}){{1,2}}"
_DERIVATIVE = rf"(?:{_ABOVE}/{_BELOW}|frac{_GAP}\{{{_ABOVE}\}}\{{{_BELOW}\}}){_GAP}(?:{_APPLIED}|\({_ARGUMENT}\))?"
_LABEL = rf"{_GAP}(?:{_DERIVATIVE}|(?:∇{_GAP})?{_APPLIED})?{_GAP}="
_SLOPE_LABEL = re.compile(rf"(?:{_GAP}{_DERIVATIVE}|(?=[^=(]*'){_GAP}{_APPLIED}){_GAP}=(?=.*=)")
_BEST_STAR = re.compile(rf"(?<=[\w{BREAK}])\*(?=\s*+(?:=|$))")
_RECURRING = re.compile(rf"(?<![0-9.])([0-9]{{0,20}}\.([0-9]{{0,20}})){BREAK}bar{BREAK}\{{([0-9]{{1,20}})\}}")
_LEADING_LABELS = re.compile(rf"(?:{_LABEL})+")
_LABEL_IN_A_LIST = re.compile(rf"(^|[,;]|\bor\b|\band\b)(?:{_LABEL})+")
_ALTERNATIVES = re.compile(r"\b(?:or|and)\b|;|,(?![0-9])(?![^()]*\))")
_COMMA_NUMBER = re.compile(r"(?<![0-9.,])([0-9]+),([0-9]+)(?![0-9.,])")
_POINTS_THEN_COMMA = re.compile(r"(?<![0-9.,])([1-9][0-9]{0,2})\.([0-9]{3}),(?=[0-9]+(?![0-9.,]))")
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:,[0-9]{3}|\.[0-9]+)(?![0-9,])")
_OPENERS, _CLOSERS = [*"([{⟨", MATRIX_OPENER], [*")]}⟩", MATRIX_CLOSER]
_CHAIN_SIGNS = re.compile(rf"[][(){{}}⟨⟩{MATRIX_OPENER}{MATRIX_CLOSER}=,;]|\b(?:or|and|if|when|for)\b")
_ANGLED = re.compile(r"\s*[<⟨]([^<>⟨⟩]*)[>⟩]")
_SET_PHRASES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\b(?:all |any |every )(?:real numbers?|reals?|numbers?|values?)\s*$|\breal numbers\b", "reals"),
        (r"\b(?:the )?empty set\b|\bno (?:solution|minimi[sz]er|minimum|value)s?\b|\bdoes not exist\b|\bdne\b", "none"),
        (r"\bthere (?:is|are) (?=none)|\b(?:the )?(?:interval|set) (?=[][({])|\b(?:both|only)\b", ""),
        (r"^\s*strictly between (.+?) and (.+)", r"(\1, \2)"),
        (r"^\s*(?:≥|at least\b)([^,]+)$", r"[\1, inf)"),
        (r"^\s*(?:≤|at most\b)([^,]+)$", r"(-inf, \1]"),
        (r"^\s*(?:>|(?:greater|more) than\b)([^,]+)$", r"(\1, inf)"),
        (r"^\s*(?:<|less than\b)([^,]+)$", r"(-inf, \1)"),
        (r"\+-", "±"),
        (r"^\s*(?:any|all|every)(?:thing|where| \w+)? (?:in\b|(?=between|from))|\bfrom\b|,? ?\(?\binclusive\b\)?", ""),
        (r"^\s*[a-z]\w?\*? (?:is |lies )?(?=between)", ""),
        (r"(?<=[0-9\s])\.\.\.?(?=[-0-9\s])", " to "),
        (r"(?<=[a-z])((?:_?[0-9])?)\*(?=\s*(?:[<>≤≥≠∈]|in\b|$))", r"\1"),
        (r"(\{\s*\w+\s*(?:∈\s*reals\s*)?)\|", r"\1:"),
        (r"^(\s*)\](?=[^][]*[][]\s*$)", r"\1("),  # ]3, 4[ is an open interval in much of Europe
        (r"\[(\s*)$", r")\1"),
        (r",(\s*(?:and|or)\b)", r" \1"),
    ]
]


def unframe(text: str, kind: str) -> tuple[str, int]:
    """The text to read, and where in it the answer starts."""
    text = text.rstrip()
    if text.endswith((".", ";")) and not text.endswith(".."):
        text = text[:-1]
    if BREAK in text:
        text = _RECURRING.sub(_as_fraction, text)
    if kind == "equation":  # `h* = ybar`, or `R'(h) = 2h - 6 = 0`
        label = _SLOPE_LABEL.match(text)
        return _BEST_STAR.sub(" ", text), label.end() if label else 0
    if kind == "number":
        start = text.rfind("=") + 1
        if _ALTERNATIVES.search(text, 0, start):
            raise InvalidAnswer("Give one answer, not a list.")
        return text[:start] + _with_decimal_points(text[start:]), start
    if kind == "set":
        text = _LABEL_IN_A_LIST.sub(lambda label: label[1].ljust(len(label[0])), text)
        for pattern, replacement in _SET_PHRASES:
            text = pattern.sub(replacement, text)
        return text, 0
    start = _last_link(text) if "=" in text else 0
    if kind == "matrix" and (angled := _ANGLED.fullmatch(text, start)):
        text = f"{text[: angled.start(1) - 1]}({angled[1]})"
    return text, start


def _last_link(text: str) -> int:
    """Where the last expression of a chain starts. One that ends in `= 0` is more likely an equation."""
    labels = _LEADING_LABELS.match(text)
    depth, start = 0, (first := labels.end() if labels else 0)
    for sign in _CHAIN_SIGNS.finditer(text, first):
        depth += (sign[0] in _OPENERS) - (sign[0] in _CLOSERS)
        if not depth and sign[0] == "=":
            start = sign.end()
        elif not depth and sign[0] not in _CLOSERS:  # pieces or a list, whose `=` are no links
            return start if sign[0] in ("if", "when", "for") or "=" not in text[sign.end() :] else first
    return first if text[start:].strip() == "0" else start


def _as_fraction(recurring: re.Match[str]) -> str:
    start, places, period = recurring.groups()
    return f"({Fraction(f'0{start}') + Fraction(int(period), 10 ** len(places) * (10 ** len(period) - 1))})"


def _with_decimal_points(text: str) -> str:
    def decimal(number: re.Match[str]) -> str:
        whole, part = number.groups()
        if len(part) == 3 and len(whole) <= 3 and not whole.startswith("0"):
            readings = f"{code(f'{whole}.{part}')} or {code(whole + part)}"
            raise InvalidAnswer(f"{code(number[0])} could mean {readings}. Write the one you mean.")
        return f"{whole}.{part}"

    has_arguments = re.search(r"(?i)[a-z](?<!sqrt)(?<!exp)(?<!ln)(?<!abs)\W*\(", text)
    if has_arguments:
        return text
    text = _POINTS_THEN_COMMA.sub(r"\1\2.", text)
    return _COMMA_NUMBER.sub(decimal, _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text))
