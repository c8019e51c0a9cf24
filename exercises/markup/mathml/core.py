"""The converter's MathML as MathML Core, which is all that Chromium draws. What Core lacks becomes a class."""

import unicodedata
from xml.etree.ElementTree import Element

from latex2mathml.symbols_parser import convert_symbol

from exercises.markup.mathml.alphabets import in_alphabet

BRACKETS = set("()[]{}|‖⟨⟩⌊⌋⌈⌉")
_ORDINARY = set("∇∂∞⊤⊺∅∀∃∄′″‴◻∎…∠△¬")  # symbols that are spaced like letters
_WITH_LIMITS = {*"∑∏⋃⋂⋀⋁⨁⨂", "lim", "min", "max", "sup", "inf"}
_STACKED = {"msub": "munder", "msup": "mover", "msubsup": "munderover"}
_ACCENTS = {"^": "ˆ", "~": "˜"} | {mark: mark for mark in "´˘ˇ˙¨˚`"}
_WIDE = {"^": "\u0302", "~": "˜"}  # Chromium stretches only the combining hat, and loses the combining tilde


def to_core(element: Element) -> None:
    for child in element:
        to_core(child)
    if element.text:
        _token(element)
    elif "class" in element.attrib:
        _classed(element)
    elif element.tag == "mtd" and len(element) == 1:
        element.set("class", element[0].attrib.pop("class", ""))
    elif element.tag == "menclose":
        element.tag, element.attrib = "mrow", {"class": element.get("notation", "")}
    elif element.tag == "mo" and len(element):
        element.tag = "mrow"
    elif element.tag in _STACKED and (element[0].text in _WITH_LIMITS or "movablelimits" in element[0].attrib):
        element.tag = _STACKED[element.tag]
        element[0].attrib.setdefault("movablelimits", "true")
    elif element.tag in _STACKED.values():
        _stacked(element)


def _token(token: Element) -> None:
    text, variant = token.text or "", token.attrib.pop("mathvariant", None)
    if "minsize" in token.attrib and (code := convert_symbol(text)):  # `\big` leaves its bracket as a command
        text = token.text = chr(int(code, 16))
    if text in ("⊙", "⊕", "⊗"):  # which Firefox takes for the large signs
        token.set("largeop", "false")
    if text in _ORDINARY and token.tag != "mtext":
        token.tag, variant = "mi", variant or (None if text == "∂" else "normal")
    elif token.tag == "mi" and len(text) == 1 and (text in BRACKETS | {":", ";"} or unicodedata.category(text) == "Sm"):
        token.tag = "mo"
    elif token.tag == "mi" and "Α" <= text <= "Ω":
        variant = variant or "normal"
    if text in BRACKETS and not token.attrib.keys() & {"stretchy", "minsize", "form"}:
        token.set("stretchy", "false")
    elif "minsize" in token.attrib:
        token.attrib.update(stretchy="true", symmetric="true")
    if variant and variant != "normal":
        token.text = "".join(in_alphabet(each, variant) for each in text)
    elif variant and token.tag == "mi":
        token.set("mathvariant", variant)


def _classed(row: Element) -> None:
    """Acts on what `for_converter` has said of a group."""
    match row.attrib["class"].split():
        case ["table", kind]:
            row[0].set("class", kind)
            del row.attrib["class"]
        case ["operator" | "opens" | "tight" as role, *kind]:
            text = "".join(row.itertext())
            row.clear()
            row.tag, row.text = "mo", text
            if role != "operator":
                row.attrib.update(form="prefix", stretchy="false", lspace="0", rspace="0")
            elif kind != ["name"]:
                row.set("movablelimits", "true" if kind == ["limits"] else "false")


def _stacked(stack: Element) -> None:
    if stack[0].tag == "mstyle" and len(stack[0]) == 1 and stack[0][0].tag == "mo":
        stack[0] = stack[0][0]  # Chromium stretches only a bare arrow
    base, mark = stack[0], stack[-1]
    if base.tag == "mo":  # it had `\limits`
        base.set("movablelimits", "false")
    if mark.tag != "mo" or stack.tag == "munderover":
        return
    if mark.text in ("―", "¯"):
        mark.text = "―"
        stack.set("class", "overlined" if stack.tag == "mover" else "underlined")
    elif mark.text == "→" and mark.get("stretchy"):
        stack.set("class", "vector")
    elif mark.text not in _ACCENTS:
        return
    is_wide = mark.text in _WIDE and base.tag == "mrow" and len(base) > 1
    mark.text = (_WIDE if is_wide else _ACCENTS).get(mark.text, mark.text)
    mark.set("stretchy", "true" if is_wide else "false")
    stack.set("accent" if stack.tag == "mover" else "accentunder", "true")
