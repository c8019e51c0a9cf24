"""Maths as a line of plain text, such as `(y₁ − h)²/3`, for where it cannot be typeset or has to wrap."""

import re
import unicodedata
from xml.etree.ElementTree import Element, fromstring

from exercises.markup import to_mathml

_RAISED = dict(zip("0123456789+−()ni*′″", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱ*′″", strict=True))
_LOWERED = dict(zip("0123456789+−=()ijkmnpx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙₚₓ", strict=True))
_ACCENTS = {"ˆ": ("\u0302", "hat"), "―": ("\u0304", "bar"), "˜": ("\u0303", "tilde"), "→": ("\u20d7", "vec")}
_ACCENTS["\u0302"] = _ACCENTS["ˆ"]
_INFIX = set("=≠≈<>≤≥+−±×·⋅∈∪→⇒")
_FRACTION, _OPENERS = "\ue000", set("([{,")  # the first marks where a fraction ends
_ATOM = re.compile(r"(?:\d[\d.]*|[^\W\d_][\u0300-\u036f]?)[⁰¹²³⁴-⁹₀-₉ᵢⱼₖₙ*]*")


def latex_as_text(latex: str) -> str:
    return as_text(fromstring(to_mathml(latex)))


def as_text(math: Element) -> str:
    text = re.sub(rf"{_FRACTION}+(?=[^\s){_FRACTION},.\]|])", " · ", _text(math)).replace(_FRACTION, "")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _text(element: Element) -> str:
    parts = [_text(child) for child in element]
    match element.tag:
        case "mfrac" if element.get("linethickness") == "0":
            return f"{_grouped(parts[0])} choose {_grouped(parts[1])}"
        case "mfrac":
            return f"{_grouped(parts[0])}/{_grouped(parts[1])}{_FRACTION}"
        case "mover" if parts[1] in _ACCENTS:
            mark, name = _ACCENTS[parts[1]]
            return parts[0] + mark if len(parts[0]) == 1 else f"{name}({parts[0]})"
        case "msub" | "munder":
            return parts[0] + _script(parts[1], _LOWERED, "_")
        case "msup" | "mover":
            return (_grouped(parts[0]) if len(element[0]) else parts[0]) + _script(parts[1], _RAISED, "^")
        case "msubsup" | "munderover":
            return parts[0] + _script(parts[1], _LOWERED, "_").rstrip() + _script(parts[2], _RAISED, "^")
        case "msqrt":
            return f"√{_grouped(_row(element, parts))}{_FRACTION}"
        case "mroot":
            return f"{_grouped(parts[0])}^(1/{_grouped(parts[1])})"
        case "mtable":
            return "; ".join(parts)
        case "mtr":
            return (", " if element[0].get("class") == "centre" else " ").join(parts)
        case "mphantom":
            return ""
        case "mrow" if "strike" in element.get("class", ""):
            return f"cancelled({_row(element, parts)})"
        case "math":  # a long formula is in pieces
            whole = Element("mrow")
            whole.extend(child for piece in element for child in piece)
            return _text(whole)
        case "mspace":
            return " "
    return element.text or _row(element, parts)


def _row(row: Element, parts: list[str]) -> str:
    text = ""
    for child, part in zip(row, parts, strict=True):
        last = text.rstrip()[-1:]
        if part in _INFIX:
            is_sign = part in "+−±" and (not last or last in _INFIX | _OPENERS)
            part = part if is_sign else f" {part} "
        elif part == ",":
            part = ", "
        elif child.tag in ("mo", "mi") and len(part) > 1 and part.isalpha():
            part = f"{'' if last in _OPENERS else ' '}{part} "
        elif _FRACTION in part and part[0] not in "([|" and last and last not in _INFIX | _OPENERS:
            part = f" · {part}"  # 2 times 1/3 is not 21/3
        text = (text.rstrip() if part[:1] == "(" and last.isalpha() else text) + part
    return text


def _grouped(text: str) -> str:
    text = text.strip()
    is_bracketed = re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)[²³]?|\|[^|]*\|", text)
    return text if is_bracketed or _ATOM.fullmatch(text) else f"({text})"


def _script(text: str, small: dict[str, str], mark: str) -> str:
    tight = text.replace(" ", "")
    return "".join(small[char] for char in tight) if small.keys() >= set(tight) else f"{mark}{_grouped(text)} "
