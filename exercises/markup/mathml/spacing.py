"""Spaces bars, signs and names as TeX does. The converter leaves them to browsers, who get them wrong."""

from xml.etree.ElementTree import Element

from exercises.markup.mathml.core import BRACKETS

THIN, MEDIUM, THICK = "0.15em", "0.222em", "0.278em"
SIGNS = {"−", "+", "±", "∓"}
_CLOSERS = set(")]}⟩⌋⌉!")
_BARS = {"|", "‖"}
_SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_ROWS = {"mrow", "mstyle", "mtd", "msqrt", "mpadded", "mphantom"}


def space(row: Element, is_small: bool = False) -> None:
    is_operand_due, open_bars = True, 0
    for place, element in enumerate(row):
        is_script = row.tag in _SCRIPTED and place > 0
        space(element, is_small or is_script)
        if element.tag in ("msup", "msubsup") and "".join(element[-1].itertext()) in ("′", "″", "‴"):
            _lower_prime(element)
        if row.tag not in _ROWS or element.tag == "mspace":
            continue
        core = nucleus(element)
        text = core.text or ""
        if core.tag in ("mi", "mo") and len(text) > 1 and text[0].isalpha():
            following = nucleus(row[place + 1]) if place + 1 < len(row) else None
            is_bare = following is not None and (following.tag != "mo" or len(following.text or "") > 1)
            core.tag = "mo"
            core.attrib.update(lspace="0" if is_operand_due else THIN, rspace=THIN if is_bare else "0")
            is_operand_due = True
        elif core.tag != "mo":
            is_operand_due = False
        else:
            is_sign = text in SIGNS and is_operand_due
            is_alone = len(row) == 1 and row.tag == "mrow" and core is element and text == ","  # as in `1{,}000`
            if is_sign or is_small or is_alone or text in BRACKETS or text in ("/", "."):
                core.attrib.update(lspace="0", rspace="0")
            elif text == ":":
                core.attrib = {"lspace": THICK, "rspace": THICK} | core.attrib
            if is_sign:
                core.set("form", "prefix")
            if text in _BARS and "form" not in core.attrib:
                is_operand_due = is_operand_due or not open_bars
                open_bars += 1 if is_operand_due else -1
            else:
                open_bars += text in _BARS and core.get("stretchy") == "false"
                is_operand_due = text not in _CLOSERS and core.get("form") != "postfix"


def _lower_prime(scripted: Element) -> None:
    """A prime is raised already."""
    if scripted.tag == "msup":
        scripted.tag = "mrow"
    else:
        primed = Element("mrow")
        primed.extend([scripted[0], scripted[2]])
        scripted.tag, scripted[:] = "msub", [primed, scripted[1]]


def nucleus(element: Element) -> Element:
    """What a script is attached to."""
    return nucleus(element[0]) if element.tag in _SCRIPTED else element
