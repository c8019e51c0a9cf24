"""A formula in words, for a screen reader."""

import unicodedata
from xml.etree.ElementTree import Element

_SUB, _SUP, _BOTH = "{} sub {}", "{} to the power {}, end power", "{} sub {} to the power {}, end power"
_PHRASES = {
    "msub": _SUB,
    "msup": _SUP,
    "msubsup": _BOTH,
    "munder": "{} with {} below",
    "mover": "{} with {} above",
    "munderover": "{} from {} to {}, of",
    "mfrac": "the fraction {} over {}, end fraction",
    "mroot": "the root of index {1} of {0}, end root",
}
_POWERS = {
    **{"2": "squared", "3": "cubed", "*": "star", "∗": "star", "′": "prime", "″": "double prime"},
    **{"⊤": "transpose", "⊺": "transpose"},
}
_ACCENTS = {"ˆ": "hat", "\u0302": "hat", "―": "bar", "˜": "tilde", "˙": "dot", "→": "vector"}
_ALPHABETS = {"BOLD": "bold ", "DOUBLE-STRUCK": "blackboard ", "SCRIPT": "script "}


def spoken(element: Element) -> str:
    if element.text:
        return _letters(element.text)
    words = [spoken(child) for child in element]
    if element.tag == "mover" and words[1] in _ACCENTS:
        return f"{words[0]} {_ACCENTS[words[1]]}"
    if element.get("class") == "underlined":
        return f"{words[0]} underlined"
    if element.tag in ("msup", "msubsup") and words[-1] in _POWERS:
        return f"{' sub '.join(words[:-1])} {_POWERS[words[-1]]}"
    if element.tag == "munder" and "movablelimits" in element[0].attrib:
        return "{} over {}, of".format(*words)
    if element.get("linethickness") == "0":
        return "{} choose {}".format(*words)
    if element.tag in _PHRASES:
        return _PHRASES[element.tag].format(*words)
    said = {"mtable": "; ", "mtr": ", "}.get(element.tag, " ").join(filter(None, words))
    if element.tag == "msqrt":
        return f"the root of {said}, end root"
    if element.tag == "mtable":
        return f"{len(words)} row{'s' * (len(words) != 1)}: {said}, end rows"
    if "strike" in element.get("class", ""):
        return f"cancelled {said}, end cancelled"
    return "" if element.tag == "mphantom" else said


def _letters(text: str) -> str:
    """Screen readers skip or spell out the letters of Unicode's mathematical alphabets."""
    if text.isascii() or not any(unicodedata.decomposition(each).startswith("<font>") for each in text):
        return text
    name = unicodedata.name(text[0], "") if len(text) == 1 else ""
    return "".join(word for mark, word in _ALPHABETS.items() if mark in name) + unicodedata.normalize("NFKC", text)
